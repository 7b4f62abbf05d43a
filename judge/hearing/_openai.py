"""The reference engine: openai-whisper on PyTorch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import whisper
from numpy.typing import NDArray
from safetensors import safe_open
from whisper.model import disable_sdpa
from whisper.timing import dtw, median_filter

from judge.hearing._engine import Continued, Forced, States, boundaries
from judge.hearing._vocabulary import Vocabulary
from judge.hearing._weights import TENSORS, Weights

# From the names on Hugging Face to openai-whisper's, in this order.
_RENAMES = {
    "model.": "",
    "layers.": "blocks.",
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
}
_SMOOTHING_FRAMES = 7  # as in CTranslate2


def load_model(weights: Weights, *, offline: bool) -> Any:
    """A stock `whisper.Whisper` with the given weights."""
    config = weights.read_json("config.json", offline=offline)
    model = whisper.Whisper(
        whisper.ModelDimensions(
            n_mels=config["num_mel_bins"],
            n_vocab=config["vocab_size"],
            n_audio_ctx=config["max_source_positions"],
            n_audio_state=config["d_model"],
            n_audio_head=config["encoder_attention_heads"],
            n_audio_layer=config["encoder_layers"],
            n_text_ctx=config["max_target_positions"],
            n_text_state=config["d_model"],
            n_text_head=config["decoder_attention_heads"],
            n_text_layer=config["decoder_layers"],
        )
    )
    with safe_open(weights.fetch(TENSORS, offline=offline), "pt") as tensors:
        names = tensors.keys()
        state = {name: tensors.get_tensor(name).float() for name in names if name.startswith("model.")}
    for name, tensor in state.items():
        weights.sound(name, tensor.numpy())
    model.load_state_dict({_renamed(name): tensor for name, tensor in state.items()}, assign=True)
    return model.eval()


class OpenAIEngine:
    def __init__(self, weights: Weights, vocabulary: Vocabulary, *, offline: bool) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self._vocabulary = vocabulary
        self._model = load_model(weights, offline=offline).to(self.device)
        self._positions = self._model.encoder.positional_embedding
        self._alignment_heads = weights.alignment_heads(offline=offline)

    @torch.no_grad()
    def encode(self, mel: NDArray[np.float32]) -> States:
        self._fit_window(mel.shape[1] // 2)
        return np.asarray(self._model.encoder(self._batch(mel))[0].cpu())

    def transcribe(self, states: States, most_tokens: int) -> list[int]:
        self._fit_window(len(states))
        options = whisper.DecodingOptions(
            language="en", without_timestamps=True, sample_len=most_tokens, fp16=False
        )
        return list(whisper.decode(self._model, self._batch(states), options)[0].tokens)

    @torch.no_grad()
    def carry_on(self, states: States, given: Sequence[int], most_tokens: int) -> Continued:
        self._fit_window(len(states))
        options = whisper.DecodingOptions(language="en", without_timestamps=True, fp16=False)
        # The same tokens as in `transcribe` are out of the question.
        banned = list(whisper.decoding.DecodingTask(self._model, options)._get_suppress_tokens())
        vocabulary, sound = self._vocabulary, self._batch(states)
        text = [*vocabulary.start, vocabulary.no_timestamps, *given]
        tokens: list[int] = []
        rows: list[torch.Tensor] = []
        cache, hooks = self._model.install_kv_cache_hooks()
        try:
            while len(tokens) < most_tokens:
                logits = self._model.decoder(torch.tensor([text], device=self.device), sound, kv_cache=cache)[
                    0
                ]
                logits[:, banned] = torch.finfo(logits.dtype).min
                rows.append(logits if rows else logits[len(vocabulary.start) :])
                text = [int(logits[-1].argmax())]
                if text == [vocabulary.end_of_text]:
                    break
                tokens += text
        finally:
            for hook in hooks:
                hook.remove()
        return Continued(tokens, np.asarray(torch.cat(rows).cpu()))

    @torch.no_grad()
    def force(self, states: States, tokens: Sequence[int], frames: int) -> Forced:
        vocabulary = self._vocabulary
        first = len(vocabulary.start)
        text = torch.tensor([[*vocabulary.start, vocabulary.no_timestamps, *tokens]], device=self.device)
        scores: list[torch.Tensor] = []
        hooks = [
            block.cross_attn.register_forward_hook(
                lambda _layer, _inputs, outputs: scores.append(outputs[1][0])
            )
            for block in self._model.decoder.blocks
        ]
        try:
            with disable_sdpa():  # the fused kernel keeps its attention scores to itself
                logits = self._model.decoder(text, self._batch(states))[0, first:-1, : vocabulary.end_of_text]
        finally:
            for hook in hooks:
                hook.remove()

        attention = torch.stack([scores[layer][head] for layer, head in self._alignment_heads]).cpu()
        attention = attention[..., :frames].softmax(dim=-1)
        spread = attention.std(1, keepdim=True).clamp(min=1e-9)
        attention = (attention - attention.mean(1, keepdim=True)) / spread
        path = dtw(-median_filter(attention, _SMOOTHING_FRAMES).mean(0)[first:])
        return Forced(logits.softmax(dim=-1)[range(len(tokens)), list(tokens)].tolist(), boundaries(*path))

    def _fit_window(self, frames: int) -> None:
        """The stock model insists on 30 seconds, and recognises encoded sound by that length."""
        self._model.encoder.positional_embedding = self._positions[:frames]
        self._model.dims.n_audio_ctx = frames

    def _batch(self, array: NDArray[np.float32]) -> torch.Tensor:
        return torch.from_numpy(array)[None].to(self.device)


def _renamed(name: str) -> str:
    for theirs, ours in _RENAMES.items():
        name = name.replace(theirs, ours)
    return name

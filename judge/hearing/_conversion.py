"""Converts OpenAI's weights to CTranslate2's int8 format, without PyTorch."""

import json
import logging
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from judge.hearing._vocabulary import Vocabulary
from judge.hearing._weights import TENSORS, Weights, sha256

log = logging.getLogger(__name__)

_FOLDER = "ctranslate2-int8"
_RECEIPT = "sha256.json"
_ORIGIN = "origin"  # in the receipt: the fingerprint of what was converted


def is_converted(weights: Weights) -> bool:
    folder = weights.folder / _FOLDER
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        if not isinstance(receipt, dict) or receipt.pop(_ORIGIN, "") != weights.fingerprint:
            return False
        return "model.bin" in receipt and all(sha256(folder / name) == receipt[name] for name in receipt)
    except (OSError, ValueError):
        return False


def converted(weights: Weights, vocabulary: Vocabulary, *, offline: bool) -> Path:
    """The converted model's folder. Its receipt is written last, so half a conversion never passes."""
    folder = weights.folder / _FOLDER
    if is_converted(weights):
        return folder
    config = weights.read_json("config.json", offline=offline)
    generation = weights.read_json("generation_config.json", offline=offline)
    generation["alignment_heads"] = weights.alignment_heads(offline=offline)
    filler = _Filler(weights, weights.fetch(TENSORS, offline=offline))
    with weights.changing(), weights.lock("conversion"):
        if not is_converted(weights):
            log.info("Preparing Whisper %s for this computer. This happens once.", weights.name)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            _spec(filler, config, generation, vocabulary).save(str(folder))
            receipt = {path.name: sha256(path) for path in folder.iterdir()}
            (folder / _RECEIPT).write_text(json.dumps(receipt | {_ORIGIN: weights.fingerprint}))
    return folder


def _spec(
    filler: "_Filler", config: dict[str, Any], generation: dict[str, Any], vocabulary: Vocabulary
) -> Any:
    from ctranslate2.specs import WhisperSpec

    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    filler.model(spec)
    spec.register_vocabulary(vocabulary.tokens)
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted((generation.get("lang_to_id") or {}).values())
    spec.validate()
    spec.optimize()
    return spec


class _Filler:
    """Quantises each tensor as it is read, so that the whole float model is never in memory."""

    def __init__(self, weights: Weights, tensors: Path) -> None:
        self._weights, self._path = weights, tensors

    def model(self, spec: Any) -> None:
        for name in ("encoder", "decoder"):
            half = getattr(spec, name)
            half.position_encodings.encodings = self._read(f"{name}.embed_positions.weight")
            self._norm(half.layer_norm, f"{name}.layer_norm")
            for number, layer in enumerate(half.layer):
                self._layer(layer, f"{name}.layers.{number}", attends_to_sound=name == "decoder")
        for name in ("conv1", "conv2"):
            convolution = getattr(spec.encoder, name)
            convolution.weight = self._read(f"encoder.{name}.weight")
            convolution.bias = self._read(f"encoder.{name}.bias")
        embeddings, projection = spec.decoder.embeddings, spec.decoder.projection
        embeddings.weight, embeddings.weight_scale = _int8(self._read("decoder.embed_tokens.weight"))
        projection.weight, projection.weight_scale = embeddings.weight, embeddings.weight_scale

    def _layer(self, layer: Any, name: str, *, attends_to_sound: bool) -> None:
        self._attention(layer.self_attention, f"{name}.self_attn", fused=("qkv",))
        if attends_to_sound:
            self._attention(layer.attention, f"{name}.encoder_attn", fused=("q", "kv"))
        self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
        self._linear(layer.ffn.linear_0, f"{name}.fc1")
        self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _attention(self, attention: Any, name: str, fused: tuple[str, ...]) -> None:
        self._norm(attention.layer_norm, f"{name}_layer_norm")
        for linear, parts in zip(attention.linear, [*fused, ["out"]], strict=True):
            self._linear(linear, *(f"{name}.{part}_proj" for part in parts))

    def _linear(self, linear: Any, *names: str) -> None:
        matrices = [self._read(f"{name}.weight") for name in names]
        linear.weight, linear.weight_scale = _int8(np.concatenate(matrices))
        linear.bias = np.concatenate(
            [
                np.zeros(len(matrix), np.float32) if name.endswith("k_proj") else self._read(f"{name}.bias")
                for name, matrix in zip(names, matrices, strict=True)  # Whisper's keys have no bias
            ]
        )

    def _norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> NDArray[np.float32]:
        # Opened each time, because the pages of a mapped file count as memory until it is closed.
        with safe_open(self._path, "numpy") as tensors:
            return self._weights.sound(name, np.asarray(tensors.get_tensor(f"model.{name}"), np.float32))


def _int8(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scale = (127 / np.abs(matrix).max(axis=1).clip(min=1e-12)).astype(np.float32)
    return np.rint(matrix * scale[:, np.newaxis]).astype(np.int8), scale

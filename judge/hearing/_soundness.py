"""Checks that the files of a model with no checksums make a Whisper, before an engine trips over them."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError
from safetensors import SafetensorError, safe_open

from judge.hearing._vocabulary import TIMESTAMPS, Vocabulary
from judge.hearing._weights import TENSORS, Weights

_LFS_POINTER = b"version https://git-lfs"

Shapes = Iterator[tuple[str, list[int]]]
_Parsed = TypeVar("_Parsed", bound=BaseModel)


class _Config(BaseModel):
    model_config = ConfigDict(strict=True, protected_namespaces=())

    model_type: Literal["whisper"]
    num_mel_bins: Literal[80, 128]
    max_source_positions: Literal[1500]
    max_target_positions: int = Field(ge=448)
    activation_function: Literal["gelu"] = "gelu"
    scale_embedding: Literal[False] = False
    tie_word_embeddings: Literal[True] = True
    vocab_size: PositiveInt
    d_model: PositiveInt
    encoder_layers: PositiveInt
    decoder_layers: PositiveInt
    encoder_attention_heads: PositiveInt
    decoder_attention_heads: PositiveInt


class _Generation(BaseModel):
    model_config = ConfigDict(strict=True)

    suppress_tokens: list[NonNegativeInt] | None = None
    begin_suppress_tokens: list[NonNegativeInt] | None = None
    lang_to_id: dict[str, NonNegativeInt] | None = None
    alignment_heads: list[list[NonNegativeInt]] | None = None


def check_model(weights: Weights) -> None:
    config = _parsed(weights, "config.json", _Config)
    if config.d_model % config.encoder_attention_heads or config.d_model % config.decoder_attention_heads:
        raise weights.fault("config.json has attention heads that do not divide d_model")
    _check_generation(weights, config)
    _check_tokenizer(weights, config)
    _check_tensors(weights, config)


def _parsed(weights: Weights, filename: str, kind: type[_Parsed]) -> _Parsed:
    try:
        return kind.model_validate(weights.read_json(filename, offline=True))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{first['loc'][0]}: {first['msg']}" if first["loc"] else "it holds no settings"
        raise weights.fault(f"{filename} is not that of a Whisper model ({cause})") from error


def _check_generation(weights: Weights, config: _Config) -> None:
    generation = _parsed(weights, "generation_config.json", _Generation)
    tokens = [*(generation.suppress_tokens or ()), *(generation.begin_suppress_tokens or ())]
    if any(token >= config.vocab_size for token in [*tokens, *(generation.lang_to_id or {}).values()]):
        raise weights.fault("generation_config.json names a token that the model does not have")
    if any(len(pair) != 2 for pair in generation.alignment_heads or ()):
        raise weights.fault("generation_config.json has alignment_heads that are not pairs")


def _check_tokenizer(weights: Weights, config: _Config) -> None:
    try:
        vocabulary = Vocabulary(weights.read_json("tokenizer.json", offline=True))
    except (LookupError, TypeError, ValueError) as error:
        raise weights.fault(f"tokenizer.json is not that of a Whisper model ({error!r})") from error
    if (count := vocabulary.no_timestamps + 1 + TIMESTAMPS) != config.vocab_size:
        raise weights.fault(f"tokenizer.json is for a model with {count} tokens, not {config.vocab_size}")


def _check_tensors(weights: Weights, config: _Config) -> None:
    path = weights.fetch(TENSORS, offline=True)
    with path.open("rb") as file:
        if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
            raise weights.fault(f"{TENSORS} is only a pointer to the weights. Run there: git lfs pull")
    try:
        with safe_open(path, "numpy") as tensors:
            names = tensors.keys()
            slices = {name: tensors.get_slice(name) for name in names}
            found = {name: (each.get_shape(), each.get_dtype()) for name, each in slices.items()}
    except SafetensorError as error:
        raise weights.fault(f"{TENSORS} is damaged or cut short ({error})") from error
    found.pop("proj_out.weight", None)  # a copy of the token embedding
    for name, shape in _shapes(config):
        if name not in found:
            raise weights.fault(f"{TENSORS} lacks {name}")
        its_shape, kind = found.pop(name)
        if its_shape != shape:
            raise weights.fault(f"{TENSORS} does not fit config.json ({name} is {its_shape}, not {shape})")
        if kind not in ("F32", "F16"):
            raise weights.fault(f"its weights are of type {kind}. Save them as float32 or float16")
    if found:
        raise weights.fault(f"{TENSORS} does not fit config.json (it also has {min(found)})")


def _shapes(config: _Config) -> Shapes:
    width = config.d_model
    yield from _weight_and_bias("model.encoder.conv1", width, config.num_mel_bins, 3)
    yield from _weight_and_bias("model.encoder.conv2", width, width, 3)
    yield "model.encoder.embed_positions.weight", [config.max_source_positions, width]
    yield "model.decoder.embed_positions.weight", [config.max_target_positions, width]
    yield "model.decoder.embed_tokens.weight", [config.vocab_size, width]
    for half, layers, attentions in (
        ("model.encoder", config.encoder_layers, ["self_attn"]),
        ("model.decoder", config.decoder_layers, ["self_attn", "encoder_attn"]),
    ):
        yield from _weight_and_bias(f"{half}.layer_norm", width)
        for number in range(layers):
            yield from _layer(f"{half}.layers.{number}", attentions, width)


def _layer(name: str, attentions: list[str], width: int) -> Shapes:
    for attention in attentions:
        yield from _weight_and_bias(f"{name}.{attention}_layer_norm", width)
        yield f"{name}.{attention}.k_proj.weight", [width, width]
        for part in ("q", "v", "out"):
            yield from _weight_and_bias(f"{name}.{attention}.{part}_proj", width, width)
    yield from _weight_and_bias(f"{name}.final_layer_norm", width)
    yield from _weight_and_bias(f"{name}.fc1", 4 * width, width)
    yield from _weight_and_bias(f"{name}.fc2", width, 4 * width)


def _weight_and_bias(name: str, *shape: int) -> Shapes:
    yield f"{name}.weight", list(shape)
    yield f"{name}.bias", [shape[0]]

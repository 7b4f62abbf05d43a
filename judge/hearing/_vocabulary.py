"""Whisper's tokens, to and from text."""

from collections.abc import Sequence
from typing import Any

TIMESTAMPS = 1501  # the last tokens: one for every 20 ms of the window

_ENGLISH_ONLY_END = 50256  # GPT-2's end of text; the multilingual models have one token more before it
_PIECES = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


class Vocabulary:
    def __init__(self, tokenizer: dict[str, Any]) -> None:
        """`tokenizer` is the content of the model's tokenizer.json."""
        import tiktoken

        ids = tokenizer["model"]["vocab"] | {
            token["content"]: token["id"] for token in tokenizer["added_tokens"]
        }
        self.end_of_text: int = ids["<|endoftext|>"]
        task = [] if self.end_of_text == _ENGLISH_ONLY_END else ["<|en|>", "<|transcribe|>"]
        self.start: list[int] = [ids[token] for token in ("<|startoftranscript|>", *task)]
        self.no_timestamps: int = ids["<|notimestamps|>"]
        by_number = {number: token for token, number in ids.items()}
        self.tokens: list[str] = [by_number[number] for number in range(self.no_timestamps + 1)]
        self.tokens += [f"<|{step / 50:.2f}|>" for step in range(TIMESTAMPS)]  # older files leave them out

        # The file spells each byte as a visible character; those that have none are moved up past 255.
        visible = [byte for byte in range(256) if chr(byte).isprintable() and chr(byte) != " "]
        hidden = [byte for byte in range(256) if byte not in visible]
        to_byte = {256 + place: byte for place, byte in enumerate(hidden)}
        self._bytes = [
            token.translate(to_byte).encode("latin-1") for token in self.tokens[: self.end_of_text]
        ]
        ranks = {piece: token for token, piece in enumerate(self._bytes)}
        self._encoding = tiktoken.Encoding(
            "whisper", pat_str=_PIECES, mergeable_ranks=ranks, special_tokens={}
        )

    def encode(self, text: str) -> list[int]:
        return self._encoding.encode_ordinary(text)

    def decode(self, tokens: Sequence[int]) -> str:
        return b"".join(self._bytes[token] for token in tokens).decode(errors="ignore")

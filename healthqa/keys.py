"""Secrets live in files of their own, so that no backup or query can hold them."""

import secrets
from contextlib import suppress
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from healthqa.home import home, private_folder


class Key(StrEnum):
    ANTHROPIC = "anthropic"
    LIFTOSAUR = "liftosaur"
    PUSH = "push"  # Only its hash.
    SIGNING = "signing"

    def read(self) -> str | None:
        try:
            return (home() / "keys" / self).read_text()
        except FileNotFoundError:
            return None

    def save(self, secret: str) -> None:
        _draft(secret).replace(private_folder("keys") / self)

    def forget(self) -> None:
        (home() / "keys" / self).unlink(missing_ok=True)

    def read_or_create(self) -> str:
        if self.read() is None:
            draft = _draft(secrets.token_urlsafe(48))
            # A link cannot overwrite, so processes that start together agree on one secret.
            with suppress(FileExistsError):
                (private_folder("keys") / self).hardlink_to(draft)
            draft.unlink()
        return (home() / "keys" / self).read_text()


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _draft(secret: str) -> Path:
    with NamedTemporaryFile("w", dir=private_folder("keys"), delete=False) as draft:
        draft.write(secret)
    return Path(draft.name)

"""Keeping finished turns."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils.text import Truncator

from healthqa.ask.models import Conversation, Turn
from healthqa.domain.errors import HealthqaError


def append(turn: Turn, conversation: Conversation | None, address: str, now: datetime) -> None:
    try:
        with transaction.atomic():
            if conversation is None:
                title = Truncator(" ".join(turn.question.split())).chars(120)
                conversation = Conversation.objects.create(
                    title=title, address=address, last_asked_at=now
                )
            Conversation.objects.filter(pk=conversation.pk).update(last_asked_at=now)
            turn.conversation = conversation
            turn.save()
    except IntegrityError:
        raise HealthqaError(
            "This conversation was continued or deleted elsewhere; reload it and ask again."
        ) from None


def find(conversation_id: str) -> Conversation:
    try:
        return Conversation.objects.get(pk=conversation_id)
    except (Conversation.DoesNotExist, ValueError):
        raise HealthqaError("This conversation has been deleted; start a new one.") from None

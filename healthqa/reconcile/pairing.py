"""Finds Apple's copy of each lifting session."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

from healthqa.domain.training import Session, Workout
from healthqa.reconcile.reuse import Earlier, map_reusing
from healthqa.reconcile.workouts import ANY_ACTIVITY_SHARE, TimeSpan, lengths, overlap, span_of

CLOCK_SLACK_S = 5 * 60
USUAL_SESSION_S = 3600
_DAY_S = 24 * 3600
_OPENED_EARLY_S = 3 * _DAY_S  # The workout screen can be open for days before the first set.

# How well a workout fits a session, and which workout.
_Fits = Iterator[tuple[float, int]]


def pair(
    sessions: Sequence[Session], workouts: Sequence[Workout], earlier: Earlier
) -> tuple[dict[int, Workout], list[Workout]]:
    """Copies by their session's position, and the workouts left. `workouts` are by start time."""
    pairing = _Pairing(sessions, workouts, earlier)
    pairing.pair_on(pairing.at_the_same_time)
    pairing.pair_on(pairing.measured_before_the_edit)
    pairing.pair_on(pairing.untimed)
    pairing.pair_on(pairing.before_the_edit)
    pairing.absorb_repeats()
    others = [workout for index, workout in enumerate(workouts) if index not in pairing.taken]
    return pairing.copies, others


class _Pairing:
    def __init__(
        self, sessions: Sequence[Session], workouts: Sequence[Workout], earlier: Earlier
    ) -> None:
        self._sessions = sessions
        self._workouts = workouts
        self._spans = map_reusing(earlier, span_of, workouts)
        self._session_spans = map_reusing(earlier, session_span, sessions)
        self._starts = [start for start, _ in self._spans]
        self.copies: dict[int, Workout] = {}
        self.taken: set[int] = set()

    def pair_on(self, evidence: Callable[[Session, TimeSpan], _Fits]) -> None:
        options = [
            (-fit, session, workout)
            for session, each in enumerate(self._sessions)
            if session not in self.copies
            for fit, workout in evidence(each, self._session_spans[session])
        ]
        for _, session, workout in sorted(options):
            if session not in self.copies and workout not in self.taken:
                self.copies[session] = self._workouts[workout]
                self.taken.add(workout)

    def absorb_repeats(self) -> None:
        """A watch that is stopped and started again records one session as several workouts."""
        for place in self.copies:
            session, span = self._sessions[place], self._session_spans[place]
            for _, index in self.before_the_edit(session, span):
                if self._workouts[index].recorder == "liftosaur":
                    self.taken.add(index)
            for index in self._free_near(span):
                start, end = part = self._spans[index]
                if self._workouts[index].is_lifting and overlap(span, part) >= (end - start) / 2:
                    self.taken.add(index)

    def at_the_same_time(self, session: Session, span: TimeSpan) -> _Fits:
        for index in self._free_near(span):
            workout, shared = self._workouts[index], overlap(span, self._spans[index])
            if workout.is_lifting:
                if shared > -CLOCK_SLACK_S:
                    yield shared, index
            # People record their lifting as "other" or "cross training" too.
            elif (
                (session.end or session.duration_s)
                and not workout.distance_km
                and shared >= ANY_ACTIVITY_SHARE * max(lengths(span, self._spans[index]))
            ):
                yield -CLOCK_SLACK_S, index

    def before_the_edit(self, session: Session, _: TimeSpan) -> _Fits:
        """Apple's copy stays where it was, and so do the session's id and its sets' times."""
        if session.date_edited:
            ticked = session.ticked_at.timestamp() if session.ticked_at else 0
            for moment in filter(None, (ticked, (session.app_id or 0) / 1000)):
                for index in self._free_near((moment, moment)):
                    fit = overlap((moment, moment), self._spans[index])
                    if self._workouts[index].is_lifting and fit > -CLOCK_SLACK_S:
                        yield fit, index

    def measured_before_the_edit(self, session: Session, span: TimeSpan) -> _Fits:
        """Not what Liftosaur wrote while a session of another day was being typed in."""
        for fit, index in self.before_the_edit(session, span):
            workout = self._workouts[index]
            if workout.recorder != "liftosaur" or workout.day == session.day:
                yield fit, index

    def untimed(self, session: Session, span: TimeSpan) -> _Fits:
        """For a session whose clock time is lost: its own day, or Liftosaur's copy by length."""
        start, end = span
        for index in self._free_near((start, start + _OPENED_EARLY_S)):
            workout = self._workouts[index]
            error = abs(workout.duration_s - (end - start))
            same_day = session.date_edited and workout.day == session.day
            same_length = session.duration_s and error <= 60 and self._starts[index] > start
            if workout.is_lifting and (
                same_day or (same_length and workout.recorder == "liftosaur")
            ):
                yield -error, index

    def _free_near(self, span: TimeSpan) -> list[int]:
        first = bisect_left(self._starts, span[0] - _DAY_S)
        stop = bisect_right(self._starts, span[1] + CLOCK_SLACK_S)
        return [index for index in range(first, stop) if index not in self.taken]


def session_span(session: Session) -> TimeSpan:
    start = session.start.timestamp()
    if session.end:
        return start, session.end.timestamp()
    return start, start + (session.duration_s or USUAL_SESSION_S)

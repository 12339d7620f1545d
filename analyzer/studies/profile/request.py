"""Reads the record of `profile`, and takes it through each step."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from msgspec.structs import replace

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.errors import InputError, quoted
from analyzer.learning.judge.judge import Judge
from analyzer.learning.judge.store import learned, ready
from analyzer.learning.learner import as_strategy, derived_seed
from analyzer.records.packing import PackedGames, packed
from analyzer.records.reading import read_results
from analyzer.records.record import Record, player_named
from analyzer.rules.spec import Rules
from analyzer.runner.runner import Runner
from analyzer.schema.answer import FileRow, Header
from analyzer.schema.profile import (
    CHALLENGE_SHARE,
    COST,
    LEAST_RANKED,
    OWN_LIE_SHARE,
    AccountRow,
    GroupRow,
    PairRow,
    ProfileAnswer,
)
from analyzer.schema.rows import Estimates, LeftOut, MemberRow
from analyzer.strategies.catalog import listed
from analyzer.strategies.families.policy.expert import EXPERT, expert_for
from analyzer.strategies.families.policy.weights import About
from analyzer.studies.judging.following import case_for, prepare, untrained_notes
from analyzer.studies.profile.cloning import Clone, Cloner, Model
from analyzer.studies.profile.company import Company
from analyzer.studies.profile.figures import figures_by
from analyzer.studies.profile.fit import fit_rows
from analyzer.studies.profile.grouping import Groups
from analyzer.studies.profile.pairs import favour_tests, pair_rows
from analyzer.studies.profile.samples import Samples
from analyzer.studies.profile.seats import Seats
from analyzer.studies.profile.survey import Survey
from analyzer.studies.progress import file_of
from analyzer.studies.request import Request
from analyzer.studies.search.budget import StoppedError
from analyzer.studies.setup import Setup

MOST_PLAYERS = 20
# The groups are a field only if they stand for at least this share of the seats.
_LEAST_SHOWN = 0.5


@dataclass(frozen=True, kw_only=True)
class ProfileRequest(Request[ProfileAnswer]):
    command = "profile"
    shared = ("game", "rules", "seed", "objective")
    resumable = False
    uses_judge = True
    draws_seed = False

    record_row: FileRow
    seats: Seats
    pieces: list[PackedGames]
    # The rules at each size of table that the record has.
    tables: dict[int, Rules]
    # The accounts that get strategies of their own.
    chosen: list[int]
    left_out: list[LeftOut]

    @classmethod
    def read(cls, setup: Setup, record: Record | None = None, player: object = None) -> Self:
        if record is None:
            raise InputError("Name a record to profile: a .csv, .csv.gz or .parquet file.")
        if len(typed := listed(player)) > MOST_PLAYERS:
            raise InputError(f"At most {MOST_PLAYERS} players can have strategies of their own.")
        source, pieces = record.open(), list[PackedGames]()
        results = read_results(
            source, setup.game, setup.changes, lambda played: pieces.extend(packed(played))
        )
        seats = Seats(results, pieces)
        names = list(dict.fromkeys(player_named(one, seats.names) for one in typed))
        chosen = [seats.names.index(name) for name in names]
        for account in chosen:
            if not seats.is_shown[seats.account == account].any():
                raise InputError(
                    f"{source.name} does not show all the {setup.game.items} that "
                    f"{quoted(seats.names[account])} was dealt and laid, so no strategy can be "
                    "learned for them."
                )
        tables = dict(sorted({piece.rules.players: piece.rules for piece in pieces}.items()))
        # The result has one set of rules, so the table's size is among them only if it has one.
        if len(tables) == 1:
            setup = setup.under(pieces[0].rules.changes)
        return cls(
            setup=setup,
            arguments={"record": record.path, "player": names},
            planned_games=0,
            record_row=FileRow(source.name, record.sha256()),
            seats=seats,
            pieces=pieces,
            tables=tables,
            chosen=chosen,
            left_out=[LeftOut(*row) for row in results.left_out.to_numpy(object).tolist()],
        )

    def strategies(self) -> Iterable[Strategy]:
        return ()

    def players_named(self) -> Iterable[Strategy]:
        return ()

    def all_rules(self) -> list[Rules]:
        return list(self.tables.values())

    def notes(self) -> list[str]:
        return super().notes() + untrained_notes(self.all_rules())

    def header(self, runner: Runner | None = None) -> Header:
        games = len(self.seats.sizes) if runner and not runner.stopped else 0
        return replace(super().header(runner), files=[self.record_row], games=games)

    def play(self, runner: Runner) -> ProfileAnswer:
        with suppress(StoppedError):
            return self._profile(runner)
        return self._empty(runner)

    def _empty(self, runner: Runner) -> ProfileAnswer:
        """What is known before any game is followed."""
        return ProfileAnswer(
            header=self.header(runner),
            players=[],
            groups=[],
            field=[],
            pairs=[],
            pairs_tested=0,
            fit=[],
            held_out=0,
            stopped=int(self.seats.is_stopped.sum()),
            shown=float(self.seats.is_shown.mean()),
            clones=[],
            left_out=self.left_out,
        )

    def _profile(self, runner: Runner) -> ProfileAnswer:
        seats, setup, watcher = self.seats, self.setup, runner.watcher
        seed = partial(derived_seed, setup.seed)
        judges = self._judges(runner)
        company = Company(seats)
        samples = Samples(seats, company.companions, seed("held out"))
        # One network has to stand for all the tables, so it is that for the commonest size.
        expert = expert_for(self.tables[int(np.bincount(seats.sizes[seats.game]).argmax())])
        cloner = Cloner(runner, seats, self.pieces, self._about(expert.about.width), setup.seed)
        [average] = cloner.clones([Model(_file("group", 0), samples.for_average, expert)])

        watcher.plan(len(seats.sizes))
        watcher.status("Pricing the moves")
        survey = Survey(seats, judges, average.weights, company.companions)
        survey.run(runner, self.pieces)
        largest = self.tables[max(self.tables)]
        figures = partial(
            figures_by, seats=seats, survey=survey, rules=largest, objective=setup.objective
        )
        of_accounts = figures(seats.account, len(seats.names))
        if not seats.is_shown.any():
            return replace(self._empty(runner), players=self._accounts(of_accounts, survey))

        groups = Groups(seats, survey.departures, samples.usual, seed("groups"))
        of_groups = figures(groups.of_seat, groups.count)
        names = groups.names(largest, of_groups)
        clones = self._group_clones(cloner, groups, samples, average)
        own = self._own_clones(cloner, groups, clones)
        is_broad = groups.is_broad(samples.for_groups, samples.apart)
        yardsticks = np.where(is_broad, groups.of_account, groups.count)
        pairs, tested = self._pairs(runner, company, of_accounts, [*clones, average], yardsticks)

        sizes = np.bincount(groups.of_seat[seats.is_shown]).tolist()
        field = Mix(tuple(as_strategy(clone.weights) for clone in clones), tuple(sizes))
        members = [
            MemberRow(name, clone.weights.source, share)
            for name, clone, share in zip(names, clones, field.shares, strict=True)
        ]
        fit, held_out = [], samples.held_out
        if held_out.any():
            seated = groups.drawn(samples.for_groups, seed("seating"))
            fit = fit_rows(runner, seats, held_out, seated, field, self.tables, seed("fit"))
        files = [file_of(as_strategy(clone.weights)) for clone in (*clones, *own.values())]
        return replace(
            self._empty(runner),
            players=self._accounts(of_accounts, survey, groups, names, own),
            groups=[
                GroupRow(
                    *(member.name, member.strategy, member.weight),
                    accounts=int((groups.of_account == place).sum()),
                    decisions=clones[place].decisions,
                    estimates=of_groups[place],
                )
                for place, member in enumerate(members)
            ],
            field=members if seats.is_shown.mean() >= _LEAST_SHOWN else [],
            pairs=pairs,
            pairs_tested=tested,
            fit=fit,
            held_out=int(held_out.sum()),
            clones=[row for row, _ in files],
            attached={row.file: content for row, content in files},
        )

    def _judges(self, runner: Runner) -> dict[int, Judge]:
        """The judge for each size of table at which some hand is shown."""
        seats, judges = self.seats, {}
        expert = Mix.of(self.setup.catalog.read_built_in(EXPERT))
        for size, rules in self.tables.items():
            prepare(rules, runner.watcher)
            if seats.is_shown[seats.sizes[seats.game] == size].any():
                case = case_for(self.setup, expert, rules)
                if not (judge := ready(case) or learned(case, runner)):
                    raise StoppedError
                judges[size] = judge
        return judges

    def _about(self, width: int) -> About:
        first, *others = (dict(sorted(rules.changes.items())) for rules in self.tables.values())
        return About(self.setup.game.name, first, also=others, width=width)

    def _group_clones(
        self, cloner: Cloner, groups: Groups, samples: Samples, average: Clone
    ) -> list[Clone]:
        own = [samples.for_groups & (groups.of_seat == group) for group in range(groups.count)]
        if np.array_equal(own, [samples.for_average]):
            return [average]
        return cloner.clones(
            [Model(_file("group", n), seats, average.weights) for n, seats in enumerate(own)]
        )

    def _own_clones(
        self, cloner: Cloner, groups: Groups, of_groups: Sequence[Clone]
    ) -> dict[int, Clone]:
        """The clone of each chosen account, which starts as that of its group."""
        seats = self.seats
        models = [
            Model(
                _file("player", number),
                seats.is_shown & (seats.account == account),
                of_groups[groups.of_account[account]].weights,
            )
            for number, account in enumerate(self.chosen)
        ]
        return dict(zip(self.chosen, cloner.clones(models) if models else (), strict=True))

    def _pairs(
        self,
        runner: Runner,
        company: Company,
        figures: Sequence[Estimates],
        clones: Sequence[Clone],
        yardsticks: np.ndarray,
    ) -> tuple[list[PairRow], int]:
        if not len(company):
            return [], 0
        rates = [[row[m.name].value for row in figures] for m in (OWN_LIE_SHARE, CHALLENGE_SHARE)]
        seats, habits, policies = self.seats, np.array(rates, float), [c.weights for c in clones]
        tests = favour_tests(runner, seats, self.pieces, company, habits, policies, yardsticks)
        return pair_rows(tests, company, seats.names)

    def _accounts(
        self,
        figures: Sequence[Estimates],
        survey: Survey,
        groups: Groups | None = None,
        names: Sequence[str] = (),
        own: dict[int, Clone] | None = None,
    ) -> list[AccountRow]:
        """A row for each account, from the one with most games."""
        seats, rows = self.seats, []
        games = np.bincount(seats.account)
        ranked = np.flatnonzero(seats.by_account(~np.isnan(survey.costs)) >= LEAST_RANKED).tolist()
        ranked.sort(key=lambda account: float(figures[account][COST]))
        ranks = {account: rank for rank, account in enumerate(ranked, start=1)}
        for account in np.argsort(-games, kind="stable").tolist():
            clone, group, chance = (own or {}).get(account), None, None
            if groups and groups.of_account[account] >= 0:
                group = names[groups.of_account[account]]
                chance = round(float(groups.chance[account]), 3)
            rows.append(
                AccountRow(
                    name=seats.names[account],
                    games=int(games[account]),
                    estimates=figures[account],
                    rank=ranks.get(account),
                    group=group,
                    group_chance=chance,
                    strategy=clone.weights.source if clone else None,
                    decisions=clone.decisions if clone else None,
                )
            )
        return rows


def _file(kind: str, place: int) -> str:
    """The name of a clone's file. It is a number, as an account's name could be any text."""
    return f"{kind}_{place + 1}.npz"

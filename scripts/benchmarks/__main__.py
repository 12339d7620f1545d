import sys

import click
from llvmlite import binding

from analyzer.lanes.compiler import processor
from analyzer.runner.cpus import usable_cpus
from scripts.benchmarks import (
    cluster,
    engine,
    judging,
    learning,
    process,
    profiling,
    stepping,
    studies,
    threads,
)

SECTIONS = {
    section.__name__: section
    for section in (
        engine.native,
        engine.avx2,
        engine.sse4,
        threads.threads,
        process.start,
        process.memory,
        process.report,
        studies.studies,
        studies.searches,
        studies.writing,
        learning.networks,
        learning.learning,
        stepping.envs,
        stepping.long_games,
        stepping.records,
        stepping.advice,
        judging.judge,
        profiling.profile,
        profiling.large_profile,
        profiling.bot,
        cluster.cluster,
    )
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    """Measure the speed and memory targets, or some sections of them, on an idle machine."""
    bits = processor().vector_bits
    click.echo(f"{binding.get_host_cpu_name()}, {bits}-bit vectors, {usable_cpus()} CPUs")
    met = True
    for name in sections or SECTIONS:
        for line in SECTIONS[name]():
            click.echo(line)
            met &= line.met
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")

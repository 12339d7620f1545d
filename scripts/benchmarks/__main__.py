import sys

import click
from llvmlite import binding

from analyzer.runner.cpus import usable_cpus
from scripts.benchmarks import cluster, engine, process, studies

SECTIONS = {
    section.__name__: section
    for section in (
        engine.chips,
        engine.avx2,
        engine.dice,
        engine.families,
        engine.threads,
        engine.detail,
        process.start,
        process.memory,
        process.report,
        studies.studies,
        studies.writing,
        cluster.cluster,
    )
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--bare", is_flag=True, help="Leave out the line about the machine.")
def main(sections: tuple[str, ...], bare: bool) -> None:
    """Measure the speed and memory targets, or some sections of them, on an idle machine."""
    if not bare:
        wide = "with" if binding.get_host_cpu_features().get("avx512bw") else "without"
        click.echo(f"{binding.get_host_cpu_name()}, {wide} AVX-512, {usable_cpus()} CPUs")
    met = True
    for name in sections or SECTIONS:
        for line in SECTIONS[name]():
            click.echo(line)
            met &= line.met
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")

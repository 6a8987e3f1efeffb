"""The `pyramid-daily` command. Each command imports what it needs when it runs."""

import click

from config.commands import backup, roles, rules, service, solver


@click.group(
    commands=[
        *(service.up, service.manage, backup.backup, backup.restore),
        *(roles.front, roles.web, roles.worker, roles.beat),
        *(rules.deal, rules.verify, solver.solve, solver.odds),
    ]
)
@click.version_option(package_name="pyramid-daily")
def main() -> None:
    """Pyramid Daily: one winnable Pyramid solitaire deal a day."""

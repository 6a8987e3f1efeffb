"""Options that several commands share."""

from pathlib import Path

import click

from config.paths import default_data_dir

DIRECTORY = click.Path(file_okay=False, path_type=Path)

data_dir_option = click.option(
    "--data-dir",
    type=DIRECTORY,
    default=default_data_dir,
    help=f"Where the database and the secrets are kept.  [default: {default_data_dir()}]",
)
host_option = click.option("--host", default="127.0.0.1", show_default=True)
port_option = click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)

"""The `--encoding` option of the commands that read users' text files."""

import click


def _validate_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        try:
            "".encode(name)
        except LookupError, ValueError:
            raise click.BadParameter(f"'{name}' is not a text encoding, such as utf-8 or cp1252.") from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_validate_encoding,
    help="The text encoding, such as cp1252. Default: detected.",
)

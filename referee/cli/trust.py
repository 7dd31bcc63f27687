"""`referee trust`."""

import re

import click

from referee.cli import _flags
from referee.cli._streams import at_a_terminal
from referee.errors import UnusableInput

CHANGED = "It is not the one that you trusted. Unless you have reset or replaced the camera, somebody is posing as it."


@click.command()
@_flags.source
@click.option("--fingerprint", metavar="SHA256", help="Ask nothing, and trust the certificate only if it is this one.")
def trust(source: str | None, fingerprint: str | None) -> None:
    """Trust a camera's own certificate, for an https:// or rtsps:// source.

    From then on the referee sends the camera's password only to whoever shows that certificate.
    """
    from referee.table import saved_camera
    from referee.video.trusting import untrusted_certificate

    if (certificate := untrusted_certificate(source or saved_camera() or "")) is None:
        click.echo("Its certificate is trusted already.")
        return
    at, shown = certificate.endpoint, certificate.fingerprint
    about = f"{at} shows a certificate whose SHA-256 fingerprint is {shown}. {CHANGED * certificate.changed}".rstrip()
    if fingerprint is not None:
        if re.sub(r"[\s:]", "", fingerprint.rpartition("=")[2]).lower() != shown:  # OpenSSL prints a label first.
            raise UnusableInput(f"{at} shows a certificate with another fingerprint, {shown}, so it was not trusted")
    elif not at_a_terminal():
        raise UnusableInput(f"{about} To trust it, run `referee trust --source {at} --fingerprint {shown}`")
    elif not click.confirm(f"{about}\nIs that your camera, on a network that you trust?"):
        raise UnusableInput("the certificate was not trusted")
    certificate.trust()
    click.echo(f"{at} is trusted for as long as it shows that certificate.")

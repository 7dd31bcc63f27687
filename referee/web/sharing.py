"""How a phone finds this computer."""

from ipaddress import ip_address, ip_network

import ifaddr
import segno

from referee.errors import UnusableInput

HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))  # the likeliest first
VIRTUAL = ("docker", "br-", "bridge", "virbr", "veth", "vbox", "vmnet", "tun", "utun", "wg", "virtual", "vmware")


def home_address() -> str:
    """This computer's address on the home network. A public address is never used."""
    found = [
        (any(word in adapter.nice_name.lower() for word in VIRTUAL), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(HOME_NETWORKS)
        if isinstance(each.ip, str) and ip_address(each.ip) in network
    ]
    if not found:
        raise UnusableInput("--share found no home network: join the Wi-Fi that the phones are on")
    return min(found)[2]


def qr_code(address: str) -> segno.QRCode:
    return segno.make(address, micro=False)

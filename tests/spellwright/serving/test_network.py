import errno
import socket
from ipaddress import ip_address

import ifaddr
import pytest

from spellwright.errors import CommandError
from spellwright.serving import network


def test_the_wifi_address_comes_before_those_of_containers_and_vpns(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "bridge100": "192.168.64.1",
        "utun3": "10.8.0.2",
        "eth0": "169.254.3.4",
        "wlan0": "172.20.10.2",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    first, *others = map(str, network.lan_addresses())
    assert first == "172.20.10.2"
    assert set(others) == {"172.17.0.1", "192.168.56.1", "192.168.64.1", "10.8.0.2"}


@pytest.mark.parametrize(("taken", "wanted"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_on_macos_a_server_on_an_overlapping_address_is_found(monkeypatch, taken, wanted):
    class MacSocket(socket.socket):
        """Refuses only the very address and port that are taken."""

        def bind(self, address):
            if address == (taken, 8000):
                raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(network.platform, "system", lambda: "Darwin")
    monkeypatch.setattr(network.socket, "socket", MacSocket)
    network.check_free(ip_address(wanted), 8001)
    with pytest.raises(CommandError, match="Port 8000 is in use"):
        network.check_free(ip_address(wanted), 8000)

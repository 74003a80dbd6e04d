import ifaddr

from spellwright.serving import network


def test_the_wifi_address_comes_before_those_of_containers_and_vpns(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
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
    assert set(others) == {"172.17.0.1", "192.168.56.1", "10.8.0.2"}

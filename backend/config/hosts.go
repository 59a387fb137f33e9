package config

import (
	"net"
	"net/url"
	"strings"

	"gopkg.in/yaml.v3"
)

func hosts(target *map[string]string) field[map[string]string] {
	*target = map[string]string{}
	return field[map[string]string]{target: target, kind: "yaml", parse: parseHosts, display: keyList[string]}
}

// parseHosts reads "host: API URL" pairs. A host on its own gets GitHub Enterprise Server's usual URL.
func parseHosts(node *yaml.Node) (map[string]string, error) {
	found := map[string]string{}
	for _, item := range sequence(node) {
		entries := []entry{{key: item, value: &yaml.Node{}}}
		if item.Kind != yaml.ScalarNode {
			var err error
			if entries, err = mapping(item, "“host: API URL” pairs", strings.ToLower); err != nil {
				return nil, err
			}
		}
		for _, entry := range entries {
			host, err := word("a host name, such as github.example.com", parseHost)(entry.key)
			if err != nil {
				return nil, err
			}
			found[host] = "https://" + host + "/api/v3"
			if isNull(entry.value) {
				continue
			}
			if found[host] = strings.TrimRight(strings.TrimSpace(entry.value.Value), "/"); !safeForTokens(found[host]) {
				return nil, expected(entry.value, "an https URL, such as https://"+host+"/api/v3")
			}
		}
	}
	return found, nil
}

func parseHost(text string) (string, bool) {
	host := strings.TrimSuffix(strings.TrimPrefix(text, "https://"), "/")
	address, err := url.Parse("https://" + host)
	return host, err == nil && host != "" && address.Host == host
}

// safeForTokens allows plain HTTP only to this machine.
func safeForTokens(api string) bool {
	address, err := url.Parse(api)
	if err != nil || address.Host == "" || address.User != nil {
		return false
	}
	local := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	return address.Scheme == "https" || address.Scheme == "http" && local
}

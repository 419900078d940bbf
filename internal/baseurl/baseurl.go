// Package baseurl reads the address of a user's own app.
package baseurl

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Parse returns the scheme, host and path of a base URL.
func Parse(base string) (*url.URL, error) {
	u, err := url.Parse(base)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("the base URL %q is not an http or https URL; write it whole, as http://localhost:3000", base)
	}
	if u.User != nil {
		return nil, errors.New("the base URL has a user name, which would not be sent; use http_auth, or sign in from the scenario")
	}
	return &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: cmp.Or(u.Path, "/")}, nil
}

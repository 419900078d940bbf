package simdom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/script"
)

// scriptHosts returns what makes the script hosts of one browser.
func scriptHosts() func(*dom.Window) dom.Host { return script.NewHost() }

package css

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
)

// maxTracks bounds the tracks of a list, and the number of a line.
const maxTracks = 10000

func (c *computed) grid() *Grid {
	flow := c.named("grid-auto-flow")
	g := &Grid{
		Columns: trackList(c.named("grid-template-columns")), Rows: trackList(c.named("grid-template-rows")),
		AutoColumns: trackList(c.named("grid-auto-columns")).Tracks, AutoRows: trackList(c.named("grid-auto-rows")).Tracks,
		FlowByColumn: flow.Has("column"), Dense: flow.Has("dense"),
	}
	for _, row := range c.named("grid-template-areas") {
		if row.Kind != property.String {
			continue
		}
		cells := strings.Fields(row.Text)
		for i, name := range cells {
			cells[i] = strings.TrimPrefix(name, ".")
		}
		g.Areas = append(g.Areas, cells)
	}
	return g
}

func trackList(v property.Value) (list TrackList) {
	list.Subgrid = v.Has("subgrid")
	if !list.Subgrid && !v.Has("none") {
		list.add(v)
	}
	for list.Names != nil && len(list.Names) <= len(list.Tracks) {
		list.Names = append(list.Names, nil)
	}
	return list
}

func (l *TrackList) add(v property.Value) {
	for _, p := range v {
		switch {
		case p.Kind == property.LineNames:
			l.addNames(p.Args)
		case p.Kind != property.Function || p.Text != "repeat":
			l.Tracks = append(l.Tracks, trackOf(p))
		case p.Args[0].Kind == property.Keyword:
			l.RepeatAt, l.AutoFit = len(l.Tracks), p.Args[0].Is("auto-fit")
			l.add(p.Args[2:])
			l.RepeatLen = len(l.Tracks) - l.RepeatAt
		default:
			for i := min(integer(p.Args), maxTracks); i > 0 && len(l.Tracks) < maxTracks; i-- {
				l.add(p.Args[2:])
			}
		}
	}
}

func (l *TrackList) addNames(names property.Value) {
	line := len(l.Tracks)
	for len(l.Names) <= line {
		l.Names = append(l.Names, nil)
	}
	for _, name := range names {
		l.Names[line] = append(l.Names[line], name.Text)
	}
}

func trackOf(p property.Part) Track {
	switch {
	case p.Kind == property.Function && p.Text == "minmax":
		return Track{Min: sizeOf(p.Args[0]), Max: sizeOf(p.Args[2])}
	case p.Kind == property.Function:
		return Track{Min: autoLength, Max: sizeOf(p.Args[0]), FitContent: true}
	case p.Text == "fr":
		return Track{Min: autoLength, Max: sizeOf(p)}
	}
	return Track{Min: sizeOf(p), Max: sizeOf(p)}
}

func (b *builder) gridArea() *GridArea {
	if b.GridArea == nil {
		b.GridArea = new(GridArea)
	}
	return b.GridArea
}

func gridLine(v property.Value) (line GridLine) {
	for i, p := range v {
		switch {
		case p.Is("span"):
			line.Span, line.Number = true, 1
		case p.Kind == property.Name:
			line.Name = p.Text
		case p.Kind == property.Number:
			line.Number = min(max(integer(v[i:]), -maxTracks), maxTracks)
		}
	}
	return line
}

package intl

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"
)

// A zone is a time zone. Its rules are embedded, so they are the same on any machine.
type zone struct {
	*time.Location
	// name is as resolvedOptions gives it, and id as CLDR knows it.
	name, id string
}

var zones memo[*zone]

func utc() *zone { return &zone{time.UTC, "UTC", "Etc/UTC"} }

func (r *reader) zone() *zone {
	name, ok := r.Options.Text("timeZone")
	if !ok || name == "UTC" {
		return utc()
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, name); err == nil {
			_, offset := t.Zone()
			return &zone{Location: time.FixedZone("", offset), name: t.Format("-07:00")}
		}
	}
	z := zoneNamed(shared("zoneNames")[strings.ToLower(name)])
	if z == nil {
		r.fail(RangeError, "Invalid time zone specified: %s", name)
	}
	return z
}

func zoneNamed(id string) *zone {
	if id == "Etc/UTC" || id == "Etc/GMT" {
		return utc()
	}
	return zones.get(id, func() *zone {
		location, err := time.LoadLocationFromTZData(id, readFile("tz/"+id))
		if err != nil {
			return nil
		}
		return &zone{location, id, id}
	})
}

// A zoneNamer names a zone at one time, by the rules of Unicode TS 35.
type zoneNamer struct {
	zone      *zone
	locale    *locale
	numbering numbering
	at        time.Time
}

func (n zoneNamer) name(t token) string {
	length, name := "short", ""
	if t.width == 4 {
		length = "long"
	}
	switch {
	case t.letter == 'v':
		name = n.generic(length)
	case t.letter == 'z' && n.inSummer():
		name = n.listed(length, "daylight")
	case t.letter == 'z':
		name = n.listed(length, "standard")
	}
	return cmp.Or(name, n.offset(length))
}

func offsetOf(t time.Time) int {
	_, seconds := t.Zone()
	return seconds
}

func (n zoneNamer) seasons() (january, july time.Time) {
	january = time.Date(n.at.Year(), time.January, 1, 0, 0, 0, 0, n.zone.Location)
	return january, january.AddDate(0, 6, 0)
}

// inSummer goes by the offset, as the rules call Ireland's winter its saving time.
func (n zoneNamer) inSummer() bool {
	january, july := n.seasons()
	if january.IsDST() == july.IsDST() {
		return n.at.IsDST()
	}
	return offsetOf(n.at) > min(offsetOf(january), offsetOf(july))
}

// metazone returns the group of zones whose name this one has at the time, or "".
func (n zoneNamer) metazone() string {
	periods, now := shared("metazones"), n.at.UTC().Format("2006-01-02 15:04")
	for i := 0; ; i++ {
		prefix := n.zone.id + "/" + strconv.Itoa(i) + "/"
		from, to := cmp.Or(periods[prefix+"_from"], "1970"), cmp.Or(periods[prefix+"_to"], "9999")
		if name := periods[prefix+"_mzone"]; name == "" || from <= now && now < to {
			return name
		}
	}
}

func (n zoneNamer) listed(length, kind string) string {
	suffix := "/" + length + "/" + kind
	name := n.locale.table("zones").first("zone/"+n.zone.id+suffix, "metazone/"+n.metazone()+suffix)
	return strings.TrimPrefix(name, "∅∅∅") // CLDR's sign for no name
}

func (n zoneNamer) generic(length string) string {
	region := shared("zoneRegions")[n.zone.id]
	if region == "" {
		return ""
	}
	name := n.listed(length, "generic")
	january, july := n.seasons()
	if standard := n.listed(length, "standard"); !january.IsDST() && !july.IsDST() && standard != "" && standard != name {
		return standard
	}
	names := n.locale.table("zones")
	place := strings.ReplaceAll(path.Base(n.zone.id), "_", " ")
	country := n.locale.table("names")["territories/"+region]
	if name == "" {
		if len(Tag{Region: region}.TimeZones()) == 1 || shared("metazones")["primaryZones/"+region] == n.zone.id {
			place = country
		}
		return substitute(names["regionFormat"], place)
	}
	// The name alone would mislead while the zone that it is known by keeps another time.
	golden := "golden/" + n.metazone() + "/"
	usual := zoneNamed(shared("metazones").first(golden+n.locale.asked.likelyRegion(), golden+"001"))
	if usual == nil || offsetOf(n.at.In(usual.Location)) == offsetOf(n.at) {
		return name
	}
	if shared("metazones")[golden+region] == n.zone.id {
		place = country
	}
	return substitute(names["fallbackFormat"], place, name)
}

// offset returns a name such as "GMT+5:30".
func (n zoneNamer) offset(length string) string {
	names, seconds := n.locale.table("zones"), offsetOf(n.at)
	layout, negative, _ := strings.Cut(names["hourFormat"], ";")
	if seconds < 0 {
		layout, seconds = negative, -seconds
	}
	hourAt, minuteAt := strings.IndexByte(layout, 'H'), strings.Index(layout, "mm")
	separator := layout[strings.LastIndexByte(layout, 'H')+1 : minuteAt]
	text := strconv.Itoa(seconds / 3600)
	if length == "long" {
		text = padLeft(text, 2)
	}
	if length == "long" || seconds%3600 != 0 {
		text += fmt.Sprintf("%s%02d%s", separator, seconds/60%60, layout[minuteAt+2:])
	}
	if seconds%60 != 0 {
		text += fmt.Sprintf("%s%02d", separator, seconds%60)
	}
	return substitute(names["gmtFormat"], layout[:hourAt]+n.numbering.write(text))
}

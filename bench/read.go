package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

const readURL = "https://fixture.test/"

// A peerReading is what peers/snapshot.js tells of one page.
type peerReading struct {
	Bytes int // of the ariaSnapshot
	// Texts and Controls are what Chrome shows, whatever the snapshot has.
	Texts    []string
	Controls int
}

// A readSizes compares read with ariaSnapshot on some pages.
type readSizes struct {
	ours, theirs           int       // bytes
	shares                 []float64 // ours of theirs, for each page
	texts, lostTexts       int
	controls, readControls int
}

// measureRead compares the sizes on the checkout job's page, and on the corpus if that is there.
func (l lab) measureRead(ctx context.Context, o options, jobs []job) ([]table, error) {
	if !slices.Contains(o.contenders, playwright) {
		return nil, nil
	}
	file := filepath.Join(l.dir, "read.html")
	corpusFiles, err := filepath.Glob(filepath.Join(o.corpus, "*.html"))
	if err := errors.Join(err, writeFile(file, jobs[1].page)); err != nil {
		return nil, err
	}
	t := table{{"Size of a page as text", "Pages", "read", "ariaSnapshot", "Share", "Of the median page", "Visible texts missing", "Controls: read, visible"}}
	for _, set := range []struct {
		title string
		files []string
	}{{"The checkout", []string{file}}, {"The corpus", corpusFiles}} {
		if len(set.files) == 0 {
			continue
		}
		log.Printf("read: %s", set.title)
		sizes, err := l.compareReadings(ctx, set.files)
		if err != nil {
			return nil, fmt.Errorf("reading: %w", err)
		}
		t = append(t, []string{
			set.title, strconv.Itoa(len(set.files)), figure(float64(sizes.ours)/1e3, " KB"), figure(float64(sizes.theirs)/1e3, " KB"),
			figure(100*float64(sizes.ours)/float64(sizes.theirs), "%"), figure(100*median(sizes.shares), "%"),
			fmt.Sprintf("%d of %d", sizes.lostTexts, sizes.texts), fmt.Sprintf("%d, %d", sizes.readControls, sizes.controls),
		})
	}
	return []table{t}, nil
}

func (l lab) compareReadings(ctx context.Context, files []string) (sizes readSizes, err error) {
	taskFile := filepath.Join(l.dir, "task.json")
	text, err := json.Marshal(map[string]any{"chrome": l.chrome, "url": readURL, "files": files})
	if err := errors.Join(err, writeFile(taskFile, text)); err != nil {
		return sizes, err
	}
	output, err := run(interruptible(ctx, "node", filepath.Join(l.root, "bench", "peers", "snapshot.js"), taskFile))
	if err != nil {
		return sizes, err
	}
	lines := json.NewDecoder(strings.NewReader(output))
	for _, file := range files {
		var peer peerReading
		peerErr := lines.Decode(&peer)
		ours, err := readFile(ctx, file)
		if err := errors.Join(peerErr, err); err != nil {
			return sizes, fmt.Errorf("%s: %w", file, err)
		}
		for _, lost := range sizes.add(ours, peer) {
			log.Printf("read: %s lacks %q", filepath.Base(file), lost)
		}
	}
	return sizes, nil
}

// controlMark is the end of a control in read's text, as in [Email](t1 email).
var controlMark = regexp.MustCompile(`\]\(t\d+`)

// add counts in a page, and returns the visible texts that its reading lacks.
func (s *readSizes) add(ours string, peer peerReading) (lost []string) {
	said := lettersOf(ours)
	lost = slices.DeleteFunc(slices.Clone(peer.Texts), func(text string) bool { return strings.Contains(said, lettersOf(text)) })
	s.ours, s.theirs = s.ours+len(ours), s.theirs+peer.Bytes
	s.shares = append(s.shares, float64(len(ours))/float64(max(peer.Bytes, 1)))
	s.texts, s.lostTexts = s.texts+len(peer.Texts), s.lostTexts+len(lost)
	s.controls, s.readControls = s.controls+peer.Controls, s.readControls+len(controlMark.FindAllString(ours, -1))
	return lost
}

// lettersOf drops the spaces and the punctuation, which Markdown may add to.
func lettersOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

// readFile reads a page on the simulator, with nothing else served.
func readFile(ctx context.Context, file string) (string, error) {
	page, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page) // the browser is in this process
	})
	session, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{URL: readURL, Handler: site})
	if err != nil {
		return "", err
	}
	result, readErr := session.Read(ctx, engine.ReadRequest{})
	_, closeErr := session.Close(ctx)
	return result.Text, errors.Join(readErr, closeErr)
}

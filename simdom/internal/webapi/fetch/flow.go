package fetch

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/streams"
)

// A flow is the bytes of a body, which may still be arriving. Clones of the body share it.
type flow struct {
	data    []byte
	ended   bool
	failure goja.Value // or nil
	// drop, if set, gives up the request that feeds it.
	drop     func()
	watchers []func()
}

func flowOf(data []byte) *flow { return &flow{data: data, ended: true} }

func (f *flow) add(piece []byte) {
	if f.data == nil {
		f.data = piece
	} else {
		f.data = append(f.data, piece...)
	}
	f.notify()
}

// end takes what the body fails with, or nil.
func (f *flow) end(failure goja.Value) {
	if !f.ended {
		f.ended, f.failure = true, failure
		f.notify()
	}
}

func (f *flow) notify() {
	for _, changed := range f.watchers {
		changed()
	}
}

// watch calls changed now, and after each change.
func (f *flow) watch(changed func()) {
	if !f.ended {
		f.watchers = append(f.watchers, changed)
	}
	changed()
}

// stream returns a new stream of all the bytes.
func (f *flow) stream(r *js.Realm) *streams.Readable {
	s := streams.NewByteStream(r, func() {
		if f.drop != nil {
			f.drop()
		}
	})
	given := 0
	f.watch(func() {
		if given < len(f.data) {
			s.EnqueueBytes(f.data[given:])
			given = len(f.data)
		}
		switch {
		case f.failure != nil:
			s.Fail(f.failure)
		case f.ended:
			s.Close()
		}
	})
	return s
}

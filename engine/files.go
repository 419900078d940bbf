package engine

import (
	"context"
	"errors"
	"mime"
	"path"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A File is one that an [Upload] chooses.
type File struct {
	// Name is what the page sees, less any folders. Its extension gives the media type.
	Name string
	Data []byte
}

// A Download is a file that an action had the browser fetch. It is not saved.
type Download struct {
	Filename string `json:"filename"`
	// URL is only "blob:" and an origin, or "data:" and a media type, for a file
	// that the page made itself.
	URL string `json:"url"`
}

// maxUpload keeps the files, in base64, within what Chrome takes in one message.
const maxUpload = 50 << 20

// upload gives files to a file input, or to the chooser that a click on the target opens.
func (a *attempt) upload(ctx context.Context, t *page.Target, files []File) error {
	chosen, err := chosenFiles(files)
	switch {
	case err != nil:
		return err
	case t.InputType != "file":
		if err = a.point(ctx, t, driver.Input{Kind: driver.Click, Files: chosen}); err == nil && !a.activity.FileChooser {
			return errors.New("a click on it opened no file chooser")
		}
		return err
	case len(files) > 1 && !t.Node.HasAttr("multiple"):
		return driver.ErrOneFile
	}
	return a.sendAndLook(ctx, driver.Input{Kind: driver.Upload, Target: t.Node.ID, Files: chosen})
}

func chosenFiles(files []File) ([]driver.File, error) {
	if len(files) == 0 {
		return nil, errors.New("there are no files to upload")
	}
	chosen, size := make([]driver.File, len(files)), 0
	for i, file := range files {
		name := file.Name[strings.LastIndexAny(file.Name, `/\`)+1:]
		if name == "" {
			return nil, errors.New("a file has no name")
		}
		mediaType, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";")
		chosen[i] = driver.File{Name: name, Type: mediaType, Data: file.Data}
		size += len(file.Data)
	}
	if size > maxUpload {
		return nil, errors.New("the files are past the limit of 50 MiB for one upload")
	}
	return chosen, nil
}

func describeDownloads(started []driver.Download) []Download {
	var downloads []Download
	for _, d := range started {
		// The rest is the content itself, or an id that is new on each run.
		if end := strings.IndexAny(d.URL, ";,"); strings.HasPrefix(d.URL, "data:") && end >= 0 {
			d.URL = d.URL[:end]
		} else if end := strings.LastIndex(d.URL, "/"); strings.HasPrefix(d.URL, "blob:") && end >= 0 {
			d.URL = d.URL[:end]
		}
		downloads = append(downloads, Download(d))
	}
	return downloads
}

package drivertest

import (
	"net/http"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// fileCases check uploads, downloads and inputs that come in numbers.
func fileCases() []Case {
	return []Case{
		{"upload/input", 0, checkUpload},
		{"upload/chooser", Scripts, checkChooser},
		{"download", Scripts, checkDownload},
		{"download/names", Scripts, checkDownloadNames},
		{"upload/list", Scripts, checkFileList},
		{"type/partly pasted", Scripts, checkPasted},
		{"choose several", 0, checkChooseSeveral},
		{"press/repeated", Scripts, checkRepeatedPress},
	}
}

var twoFiles = []driver.File{
	{Name: "cv.txt", Type: "text/plain", Data: []byte("Zoë\x00\xff")},
	{Name: "empty.bin", Type: "application/octet-stream"},
}

func checkUpload(t *trial) {
	t.serve("/sent", "<title>Sent</title>")
	t.open(`<form method=post action=/sent enctype=multipart/form-data>
		<input id=one name=cv type=file required hidden><button id=send>Send</button></form>`)
	_, err := t.try("one", driver.Input{Kind: driver.Upload, Files: twoFiles})
	t.fails("Upload of two files", err, driver.ErrOneFile)
	t.send("one", driver.Input{Kind: driver.Upload, Files: twoFiles[:1]})
	t.hasValue("one", `C:\fakepath\cv.txt`)
	t.click("send")
	want := "name=\"cv\"; filename=\"cv.txt\"\r\nContent-Type: text/plain\r\n\r\nZoë\x00\xff\r\n"
	if body := t.only(home + "sent").body; !strings.Contains(body, want) {
		t.errorf("the body is %q, want %q in it", body, want)
	}
}

func checkChooser(t *trial) {
	t.open(logger + `<p id=plain>Text</p><button id=pick>Pick</button><script>pick.onclick = () => {
		const input = Object.assign(document.createElement("input"), {type: "file", multiple: true});
		input.onchange = () => [...input.files].forEach((file) => log(file.name + ":" + file.size));
		input.click();
	}</script>`)
	equal(t, "FileChooser of text", t.send("plain", driver.Input{Kind: driver.Click, Files: twoFiles}).FileChooser, false)
	equal(t, "FileChooser without files", t.click("pick").FileChooser, true)
	equal(t, "FileChooser", t.send("pick", driver.Input{Kind: driver.Click, Files: twoFiles}).FileChooser, true)
	t.heard("of the files", "cv.txt:6 empty.bin:0")
}

func checkDownload(t *trial) {
	t.serveFile("/list.csv", "text/csv", "a,b")
	t.site.HandleFunc("/report", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("Content-Disposition", `attachment; filename="May.txt"`)
	})
	t.open(`<a id=marked href=/list.csv download>a</a><a id=typed href=/list.csv>b</a><a id=attached href=/report>c</a>
		<button id=made onclick="Object.assign(document.createElement('a'), {href: 'data:text/plain,x', download: 'note'}).click()">d</button>`)
	document := t.current().Document
	for id, want := range map[string]driver.Download{
		"marked":   {Filename: "list.csv", URL: home + "list.csv"},
		"typed":    {Filename: "list.csv", URL: home + "list.csv"},
		"attached": {Filename: "May.txt", URL: home + "report"},
		"made":     {Filename: "note.txt", URL: "data:text/plain,x"},
	} {
		equal(t, "the downloads of #"+id, t.click(id).Downloads, []driver.Download{want})
	}
	equal(t, "the document", t.current().Document, document)
}

func checkDownloadNames(t *trial) {
	t.serveFile("/a%20b", "application/json", "{}")
	t.serveFile("/files/", "application/octet-stream", "x")
	t.site.HandleFunc("/named", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename*=UTF-8''Zo%C3%AB.pdf`)
	})
	t.open(`<a id=path href="/a b?x=1" download>a</a><a id=bare href=/files/>b</a><a id=server href=/named download=mine.txt>c</a>
		<a id=unsafe href=/files/ download="a/b:c.bin">d</a><a id=blob download=rows>e</a>
		<script>blob.href = URL.createObjectURL(new Blob(["a,b"], {type: "text/csv"}))</script>`)
	for id, want := range map[string]string{"path": "a b.json", "bare": "download", "server": "Zoë.pdf", "unsafe": "a_b_c.bin", "blob": "rows.csv"} {
		var names []string
		for _, download := range t.click(id).Downloads {
			names = append(names, download.Filename)
		}
		equal(t, "the downloads of #"+id, names, []string{want})
	}
}

func checkFileList(t *trial) {
	t.open(logger + `<form><input id=one type=file multiple><input id=other name=copy type=file></form><script>one.onchange = () => {
		const kept = one.files, first = kept[0];
		other.files = kept;
		log(kept === one.files && first === kept.item(0));
		log(new FormData(one.form).getAll("copy").map((file) => file.name).join());
		one.value = "";
		log(kept.length + ":" + first.type);
	}</script>`)
	t.send("one", driver.Input{Kind: driver.Upload, Files: twoFiles})
	t.heard("of the list", "true cv.txt,empty.bin 0:text/plain")
}

func checkPasted(t *trial) {
	t.open(logger + `<input id=field value=old onkeydown="log(event.key)" oninput="log(value)">`)
	t.send("field", driver.Input{Kind: driver.Type, Text: "abcd", Pasted: 3})
	t.heard("of the text", "abc d abcd")
}

func checkChooseSeveral(t *trial) {
	t.open(`<select id=list multiple><option id=a>A<option id=b selected>B<option id=c>C</select>`)
	t.send("list", driver.Input{Kind: driver.ChooseSeveral, Options: []driver.NodeID{t.node("a").ID, t.node("c").ID}})
	for id, want := range map[string]bool{"a": true, "b": false, "c": true} {
		equal(t, "Checked of #"+id, t.node(id).Is(driver.Checked), want)
	}
}

func checkRepeatedPress(t *trial) {
	t.open(logger + `<div id=knob tabindex=0 onkeydown="log(event.key)"></div>`)
	key, _ := driver.KeyNamed("ArrowUp")
	t.send("knob", driver.Input{Kind: driver.Press, Key: key, Repeats: 2})
	t.heard("of the keys", "ArrowUp ArrowUp ArrowUp")
}

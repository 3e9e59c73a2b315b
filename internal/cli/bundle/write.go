package bundle

import (
	"archive/zip"
	"bytes"
	"maps"
	"path"
	"slices"
)

// Build returns an executable made of pitu's own and what the plan gathers. The
// same files always give the same bytes.
func (p Plan) Build(pitu []byte) ([]byte, error) {
	files, err := p.gather()
	if err != nil {
		return nil, err
	}
	executable, size := bytes.NewBuffer(pitu), 0
	for _, data := range files {
		size += len(data)
	}
	executable.Grow(size)
	archive := zip.NewWriter(executable)
	archive.SetOffset(int64(len(pitu)))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if path.Ext(name) == ".pyc" {
			header.Method = zip.Store // inflating would take longer than the import
		}
		header.SetMode(0o444)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	if err = archive.SetComment(mark); err == nil {
		err = archive.Close()
	}
	return executable.Bytes(), err
}

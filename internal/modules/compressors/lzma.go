package compressors

import (
	"math"

	"github.com/pitu/pitu/internal/bzip2"
	"github.com/pitu/pitu/internal/feed"
	"github.com/pitu/pitu/internal/lzma"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

const defaultPreset = 6

type state struct{ lzmaError *object.Type }

// initLZMA compresses and expands the .xz and .lzma formats.
//
//py:module LZMAModule _lzma
func initLZMA(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.lzmaError == nil {
		if s.lzmaError, err = t.NewClass("_lzma.LZMAError", nil, object.ExceptionType); err != nil {
			return err
		}
	}
	m.AddTypes(t, s.lzmaError, lzmaCompressorType, lzmaDecompressorType)
	oscall.AddNumbers(t, m, `
		FORMAT_AUTO 0 FORMAT_XZ 1 FORMAT_ALONE 2 FORMAT_RAW 3
		CHECK_NONE 0 CHECK_CRC32 1 CHECK_CRC64 4 CHECK_SHA256 10 CHECK_ID_MAX 15 CHECK_UNKNOWN 16
		FILTER_LZMA1 0x4000000000000001 FILTER_LZMA2 0x21 FILTER_DELTA 3 FILTER_X86 4 FILTER_POWERPC 5
		FILTER_IA64 6 FILTER_ARM 7 FILTER_ARMTHUMB 8 FILTER_SPARC 9
		MF_HC3 3 MF_HC4 4 MF_BT2 18 MF_BT3 19 MF_BT4 20 MODE_FAST 1 MODE_NORMAL 2
		PRESET_DEFAULT 6 PRESET_EXTREME 0x80000000`)
	return nil
}

func lzmaError(t *object.Thread, format string, args ...any) error {
	return t.Raise(object.State[state](t).lzmaError, format, args...)
}

func streamError(t *object.Thread, err error) error {
	switch err {
	case nil:
		return nil
	case bzip2.ErrCorrupt:
		return t.Raise(object.OSError, "Invalid data stream")
	case lzma.ErrFormat:
		return lzmaError(t, "Input format not supported by decoder")
	case lzma.ErrCorrupt:
		return lzmaError(t, "Corrupt input data")
	case lzma.ErrOptions:
		return lzmaError(t, "Invalid or unsupported options")
	case lzma.ErrMemoryLimit:
		return lzmaError(t, "Memory usage limit exceeded")
	}
	return t.Raise(object.OSError, "%s", err)
}

// isCheckSupported reports whether that kind of checksum can be computed.
//
//py:def _lzma.is_check_supported(check_id, /)
func isCheckSupported(check int) bool { return lzma.Check(check).Supported() }

func unsigned(t *object.Thread, v object.Value, limit uint64) (uint64, error) {
	if v.Shape().Kind != object.KindInt {
		return 0, t.Raise(object.TypeError, "an integer is required")
	}
	n, err := t.ToBig(v)
	if err == nil && (!n.IsUint64() || n.Uint64() > limit) {
		return 0, t.Raise(object.OverflowError, "Value too large for its type")
	}
	return n.Uint64(), err
}

func preset(t *object.Thread, id uint64, level object.Value) (lzma.Filter, error) {
	if level.IsNilOrNone() {
		level = object.Int(defaultPreset)
	}
	n, err := unsigned(t, level, math.MaxUint32)
	f, ok := lzma.Preset(id, uint32(n))
	if err == nil && !ok {
		err = lzmaError(t, "Invalid compression preset: %d", n)
	}
	return f, err
}

// setting is a key of a filter's dict, and where its number goes.
type setting struct {
	name string
	to   *uint32
}

// settings lists what a filter can be told, and names its family.
func settings(f *lzma.Filter) (family string, all []setting) {
	switch {
	case f.ID == lzma.LZMA1 || f.ID == lzma.LZMA2:
		return "LZMA", []setting{{"lc", &f.LC}, {"lp", &f.LP}, {"pb", &f.PB}, {"dict_size", &f.DictSize}}
	case f.ID == lzma.Delta:
		return "delta", []setting{{"dist", &f.Distance}}
	case f.ID >= lzma.X86 && f.ID <= lzma.SPARC:
		return "BCJ", []setting{{"start_offset", &f.StartOffset}}
	}
	return "", nil
}

// filter is a parameter that takes a filter's dict.
type filter lzma.Filter

func (out *filter) FromPython(t *object.Thread, v object.Value) error {
	if t.Special(v.Type(), object.SlotGetItem).IsNil() {
		return t.Raise(object.TypeError, "Filter specifier must be a dict or dict-like object")
	}
	left := t.NewDict()
	if err := left.Update(t, v); object.Matches(err, object.AttributeError) {
		return t.Raise(object.TypeError, "Filter specifier must be a dict or dict-like object")
	} else if err != nil {
		return err
	}
	given := left.PopStr(t.Intern("id"))
	if given.IsNil() {
		return t.Raise(object.ValueError, `Filter specifier must have an "id" entry`)
	}
	id, err := unsigned(t, given, math.MaxUint64)
	if err != nil {
		return err
	}
	f := lzma.Filter{ID: id, Distance: 1}
	family, all := settings(&f)
	switch family {
	case "":
		return t.Raise(object.ValueError, "Invalid filter ID: %d", id)
	case "LZMA":
		if f, err = preset(t, id, left.PopStr(t.Intern("preset"))); err != nil {
			return err
		}
		// These tune liblzma's search for matches, and leave the format alone.
		var ignored uint32
		all = append(all, setting{"mode", &ignored}, setting{"nice_len", &ignored}, setting{"mf", &ignored}, setting{"depth", &ignored})
	}
	for _, s := range all {
		if given := left.PopStr(t.Intern(s.name)); !given.IsNil() && err == nil {
			var n uint64
			n, err = unsigned(t, given, math.MaxUint32)
			*s.to = uint32(n)
		}
	}
	if *out = filter(f); err != nil || left.Len() > 0 {
		return t.Raise(object.ValueError, "Invalid filter specifier for %s filter", family)
	}
	return nil
}

func parseChain(t *object.Thread, filters object.Value) ([]lzma.Filter, error) {
	count, err := t.Len(filters)
	if _, isDict := object.AsDict(filters); isDict {
		return nil, t.Raise(object.TypeError, "%s is not a sequence", filters.TypeName())
	} else if count > lzma.MaxFilters {
		return nil, lzmaError(t, "Too many filters - liblzma supports a maximum of %d", lzma.MaxFilters)
	}
	chain := make([]lzma.Filter, count)
	for i := 0; i < count && err == nil; i++ {
		var item object.Value
		if item, err = t.GetItem(filters, object.Int(i)); err == nil {
			err = (*filter)(&chain[i]).FromPython(t, item)
		}
	}
	return chain, err
}

//py:def _lzma._encode_filter_properties(filter, /)
func encodeProperties(t *object.Thread, f filter) ([]byte, error) {
	data, err := lzma.Filter(f).Properties()
	return data, streamError(t, err)
}

//py:def _lzma._decode_filter_properties(filter_id, encoded_props, /)
func decodeProperties(t *object.Thread, given object.Value, data []byte) (*object.Dict, error) {
	id, err := unsigned(t, given, math.MaxUint64)
	if err != nil {
		return nil, err
	}
	f, err := lzma.ParseProperties(id, data)
	d := t.NewDict()
	d.SetStr(t, t.Intern("id"), given)
	_, all := settings(&f)
	if id == lzma.LZMA2 {
		all = all[3:] // its properties hold only dict_size
	}
	if len(data) == 0 {
		all = nil
	}
	for _, s := range all {
		d.SetStr(t, t.Intern(s.name), object.Int(*s.to))
	}
	return d, streamError(t, err)
}

//py:def LZMACompressor.__new__(format=1, check=-1, preset=None, filters=None)
func newLZMACompressor(t *object.Thread, cls *object.Type, formatID, checkID int, level, filters object.Value) (*compressor, error) {
	format, check, last := lzma.Format(formatID), max(lzma.Check(checkID), lzma.CheckNone), uint64(lzma.LZMA1)
	if format == lzma.XZ {
		if last = lzma.LZMA2; checkID == -1 {
			check = lzma.CheckCRC64
		}
	}
	f, err := preset(t, last, level)
	chain := []lzma.Filter{f}
	if err == nil && !filters.IsNone() {
		chain, err = parseChain(t, filters)
	}
	switch {
	case format != lzma.XZ && check != lzma.CheckNone:
		return nil, lzmaError(t, "Integrity checks are only supported by FORMAT_XZ")
	case !level.IsNone() && !filters.IsNone():
		return nil, t.Raise(object.ValueError, "Cannot specify both preset and filter chain")
	case err != nil:
		return nil, err
	case format < lzma.XZ || format > lzma.Raw:
		return nil, t.Raise(object.ValueError, "Invalid container format: %d", format)
	case !check.Supported():
		return nil, lzmaError(t, "Unsupported integrity check")
	case format == lzma.Raw && filters.IsNone():
		return nil, t.Raise(object.ValueError, "Must specify filters for FORMAT_RAW")
	case format == lzma.Alone && (len(chain) != 1 || chain[0].ID != lzma.LZMA1):
		return nil, t.Raise(object.ValueError, "Invalid filter chain for FORMAT_ALONE - must be a single LZMA1 filter")
	}
	c := object.New[compressor](t, cls)
	c.writer, err = lzma.NewWriter(&c.out, format, check, chain)
	return c, streamError(t, err)
}

//py:def LZMADecompressor.__new__(format=0, memlimit=None, filters=None)
func newLZMADecompressor(t *object.Thread, cls *object.Type, format int, memoryLimit, filters object.Value) (_ *decompressor, err error) {
	s := &lzma.Stream{Format: lzma.Format(format), MemoryLimit: math.MaxUint64}
	switch raw := s.Format == lzma.Raw; {
	case raw && !memoryLimit.IsNone():
		return nil, t.Raise(object.ValueError, "Cannot specify memory limit with FORMAT_RAW")
	case raw && filters.IsNone():
		return nil, t.Raise(object.ValueError, "Must specify filters for FORMAT_RAW")
	case raw:
		if s.Chain, err = parseChain(t, filters); err == nil && !lzma.ValidChain(s.Chain) {
			err = streamError(t, lzma.ErrOptions)
		}
	case !filters.IsNone():
		return nil, t.Raise(object.ValueError, "Cannot specify filters except with FORMAT_RAW")
	case s.Format < lzma.Auto || s.Format > lzma.Raw:
		return nil, t.Raise(object.ValueError, "Invalid container format: %d", format)
	case !memoryLimit.IsNone():
		s.MemoryLimit, err = unsigned(t, memoryLimit, math.MaxUint64)
	}
	if err != nil {
		return nil, err
	}
	if s.Format <= lzma.XZ {
		s.Check = lzma.CheckUnknown
	}
	d := object.New[decompressor](t, cls)
	d.stream, d.decoder = s, feed.NewDecoder(s.Decode)
	return d, nil
}

//py:get LZMADecompressor.check
func (d *decompressor) check() int { return int(d.stream.Check) }

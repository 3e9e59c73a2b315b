// Package accounts is the modules pwd and grp. It reads /etc/passwd and
// /etc/group, so it does not know of accounts that only a directory service has.
package accounts

import (
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// database is a file of records, one to a line, with colons between the fields.
type database struct {
	file   string
	record *object.StructSeq
	kinds  string // of each field: s for text, n for a number, l for a list
}

var (
	users = database{"/etc/passwd", &object.StructSeq{
		Name: "pwd.struct_passwd", Doc: "A user's account.", InSequence: 7,
		Fields: []string{"pw_name", "pw_passwd", "pw_uid", "pw_gid", "pw_gecos", "pw_dir", "pw_shell"},
	}, "ssnnsss"}
	groups = database{"/etc/group", &object.StructSeq{
		Name: "grp.struct_group", Doc: "A group of users.", InSequence: 4,
		Fields: []string{"gr_name", "gr_passwd", "gr_gid", "gr_mem"},
	}, "ssnl"}
)

// Both kinds of record have these fields.
const nameField, idField = 0, 2

// matching returns the records whose field has that text, or all for a negative field.
func (d *database) matching(t *object.Thread, field int, text string) (records []object.Value) {
	data, _ := host.ReadFile(t.Interp.Host, d.file) // without the file there are no accounts
	for line := range strings.SplitSeq(string(data), "\n") {
		fields := strings.Split(line, ":")
		if len(fields) == len(d.kinds) && !strings.HasPrefix(line, "#") && (field < 0 || fields[field] == text) {
			records = append(records, d.parse(t, fields))
		}
	}
	return records
}

func (d *database) parse(t *object.Thread, fields []string) object.Value {
	values := make([]object.Value, len(fields))
	for i, text := range fields {
		switch d.kinds[i] {
		case 'n':
			n, _ := strconv.ParseInt(text, 10, 64)
			values[i] = object.Int(n)
		case 'l':
			var members []object.Value
			for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
				members = append(members, t.DecodeFS(name).Value())
			}
			values[i] = t.ListOf(members).Value()
		default:
			values[i] = t.DecodeFS(text).Value()
		}
	}
	return d.record.New(t, values...)
}

func (d *database) byName(t *object.Thread, function string, name *object.Str) (object.Value, error) {
	var text oscall.Name
	if err := text.FromPython(t, name.Value()); err != nil {
		return object.Value{}, err
	}
	if found := d.matching(t, nameField, string(text)); found != nil {
		return found[0], nil
	}
	return object.Value{}, t.Raise(object.KeyError, "%s(): name not found: %s", function, t.SafeRepr(name.Value()))
}

func (d *database) byID(t *object.Thread, function string, id object.Value) (object.Value, error) {
	id, err := t.Index(id)
	if err != nil {
		return object.Value{}, err
	}
	if found := d.matching(t, idField, t.SafeRepr(id)); found != nil {
		return found[0], nil
	}
	return object.Value{}, t.Raise(object.KeyError, "%s(): %s not found: %s", function, function[len("getpw"):], t.SafeRepr(id))
}

// initUsers looks up the accounts of users.
//
//py:module Users pwd
func initUsers(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, users.record.Type(t))
	return nil
}

// initGroups looks up groups of users.
//
//py:module Groups grp
func initGroups(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, groups.record.Type(t))
	return nil
}

// userByName returns the account with that name.
//
//py:def pwd.getpwnam(name, /)
func userByName(t *object.Thread, name *object.Str) (object.Value, error) {
	return users.byName(t, "getpwnam", name)
}

// userByID returns the account with that number.
//
//py:def pwd.getpwuid(uid, /)
func userByID(t *object.Thread, id object.Value) (object.Value, error) {
	return users.byID(t, "getpwuid", id)
}

// allUsers returns a list of the accounts.
//
//py:def pwd.getpwall()
func allUsers(t *object.Thread) *object.List { return t.ListOf(users.matching(t, -1, "")) }

// groupByName returns the group with that name.
//
//py:def grp.getgrnam(name)
func groupByName(t *object.Thread, name *object.Str) (object.Value, error) {
	return groups.byName(t, "getgrnam", name)
}

// groupByID returns the group with that number.
//
//py:def grp.getgrgid(id)
func groupByID(t *object.Thread, id object.Value) (object.Value, error) {
	return groups.byID(t, "getgrgid", id)
}

// allGroups returns a list of the groups.
//
//py:def grp.getgrall()
func allGroups(t *object.Thread) *object.List { return t.ListOf(groups.matching(t, -1, "")) }

package bytecode

import "strconv"

// A table is all that differs between the instruction sets of two versions.
type table struct {
	magic    uint16
	byNumber [256]Op
	info     [NumOps]Info

	comparisons, binaryOps, intrinsics1, intrinsics2, specialMethods, commonConstants []string
}

// Versions lists the versions that have a table, oldest first.
var Versions = [...]Version{V27, V36, V37, V38, V39, V310, V311, V312, V313, V314, V315}

var tables3 = [...]*table{
	&table36, &table37, &table38, &table39, &table310, &table311, &table312, &table313, &table314, &table315,
}

func (v Version) table() *table {
	if v == V27 {
		return &table27
	}
	return tables3[v-V36]
}

// ParseVersion returns the version written as "3.13", if it has a table.
func ParseVersion(s string) (Version, bool) {
	for _, v := range Versions {
		if v.String() == s {
			return v, true
		}
	}
	return 0, false
}

// String returns the version as "3.13".
func (v Version) String() string { return strconv.Itoa(int(v/100)) + "." + strconv.Itoa(int(v%100)) }

// Magic returns the number in the first two bytes of the version's .pyc files.
func (v Version) Magic() uint16 { return v.table().magic }

// Op returns the operation with an opcode number, or Invalid.
func (v Version) Op(number byte) Op { return v.table().byNumber[number] }

// Info describes op in this version. The result is shared and read-only.
func (v Version) Info(op Op) *Info { return &v.table().info[op] }

// Choices returns the names among which op's argument selects, or nil.
func (v Version) Choices(op Op) []string {
	t := v.table()
	switch op {
	case COMPARE_OP:
		return t.comparisons
	case BINARY_OP:
		return t.binaryOps
	case CALL_INTRINSIC_1:
		return t.intrinsics1
	case CALL_INTRINSIC_2:
		return t.intrinsics2
	case LOAD_SPECIAL:
		return t.specialMethods
	case LOAD_COMMON_CONSTANT:
		return t.commonConstants
	}
	return nil
}

// NameIndex strips the flag bits from an argument of kind ArgName.
func (v Version) NameIndex(op Op, arg int) int {
	switch {
	case op == LOAD_GLOBAL && v >= V311, op == LOAD_ATTR && v >= V312:
		return arg >> 1
	case op == LOAD_SUPER_ATTR, op == IMPORT_NAME && v >= V315:
		return arg >> 2
	}
	return arg
}

// CompareIndex turns COMPARE_OP's argument into an index into its Choices.
func (v Version) CompareIndex(arg int) int {
	switch {
	case v >= V313:
		return arg >> 5
	case v == V312:
		return arg >> 4
	}
	return arg
}

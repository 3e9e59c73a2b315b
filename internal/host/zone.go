package host

import (
	"os"
	"strings"
	"time"
	_ "time/tzdata" // for machines with no zone files
)

// NamedZone implements [Clock].
func (realClock) NamedZone(name string) (*time.Location, error) {
	if name == "" || name == "Local" { // which package time takes for UTC and for the machine's zone
		return nil, ENOENT
	}
	return time.LoadLocation(name)
}

// localZone reads the variable TZ as tzset(3) does: a zone's name, a file, or a POSIX rule.
func localZone() *time.Location {
	tz, set := os.LookupEnv("TZ")
	if !set {
		if zone, err := zoneFromFile("/etc/localtime"); err == nil {
			return zone
		}
		return time.Local
	}
	tz = strings.TrimPrefix(tz, ":")
	load := time.LoadLocation
	if strings.HasPrefix(tz, "/") {
		load = zoneFromFile
	}
	if zone, err := load(tz); err == nil {
		return zone
	}
	return zoneFromRule(tz)
}

func zoneFromFile(name string) (*time.Location, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return time.LoadLocationFromTZData(name, data)
}

// zoneFromRule understands "EST5EDT,M3.2.0,M11.1.0". Package time reads such
// rules only at the foot of a zone file, so this makes a file with nothing else.
func zoneFromRule(rule string) *time.Location {
	const oneType = "\x00\x00\x00\x01\x00\x00\x00\x04" + "\x00\x00\x00\x00\x00\x00" + "UTC\x00"
	block := "TZif2" + strings.Repeat("\x00", 15+4*4) + oneType
	zone, err := time.LoadLocationFromTZData(rule, []byte(block+block+"\n"+rule+"\n"))
	if err != nil {
		return time.UTC
	}
	return zone
}

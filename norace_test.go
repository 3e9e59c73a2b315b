//go:build !race

package pitu_test

const raceDetector = false

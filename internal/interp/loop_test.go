package interp

import (
	"os/exec"
	"regexp"
	"testing"
)

// Go stops inlining into a function as large as the loop. A call that was not
// meant to be one would push pc and r out of machine registers everywhere.
func TestLoopCalls(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the package again")
	}
	listing, err := exec.Command("go", "build", "-gcflags=-S", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	loop := regexp.MustCompile(`(?s)interp\.\(\*thread\)\.run STEXT.*?\n\S+ STEXT`).Find(listing)
	calls := regexp.MustCompile(`\tCALL\t\S*?([\w.()*]+)\(SB\)`).FindAllSubmatch(loop, -1)
	if len(calls) == 0 {
		t.Fatal("the listing has no loop")
	}
	meant := regexp.MustCompile(`^runtime\.|Attend$|\(\*thread\)\.(attend|binary|buildTuple|cachedAttr|cachedStore|call|callAppend|compareJump|contains|execute|` +
		`forIter|forIterPair|getItem|jumpOnTruth|leave|listAppend|loadGlobal|pollAndJump|setItem|storeGlobal|unbound|unpack|yield)$`)
	for _, call := range calls {
		if !meant.Match(call[1]) {
			t.Errorf("the loop calls %s", call[1])
		}
	}
}

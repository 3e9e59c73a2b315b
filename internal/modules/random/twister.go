package random

const stateWords = 624

// twister is the Mersenne Twister MT19937 of Matsumoto and Nishimura.
type twister struct {
	state [stateWords]uint32
	used  int
}

// seed is the generator's published seeding by an array, so that seeded programs
// draw the same numbers as on CPython.
func (g *twister) seed(key []uint32) {
	s := &g.state
	spread := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	s[0] = 19650218
	for i := 1; i < stateWords; i++ {
		s[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	advance := func() {
		if i++; i == stateWords {
			s[0], i = s[i-1], 1
		}
	}
	for round := range max(stateWords, len(key)) {
		j := round % len(key)
		s[i] = (s[i] ^ spread(i)*1664525) + key[j] + uint32(j)
		advance()
	}
	for range stateWords - 1 {
		s[i] = (s[i] ^ spread(i)*1566083941) - uint32(i)
		advance()
	}
	s[0], g.used = 1<<31, stateWords
}

func twist(this, next, far uint32) uint32 {
	return far ^ (this&(1<<31)|next&^(1<<31))>>1 ^ -(next&1)&0x9908B0DF
}

func (g *twister) refill() {
	const reach = 397
	s := &g.state
	for i := range stateWords - reach {
		s[i] = twist(s[i], s[i+1], s[i+reach])
	}
	for i := stateWords - reach; i < stateWords-1; i++ {
		s[i] = twist(s[i], s[i+1], s[i+reach-stateWords])
	}
	s[stateWords-1], g.used = twist(s[stateWords-1], s[0], s[reach-1]), 0
}

func (g *twister) next() uint32 {
	if g.used >= stateWords {
		g.refill()
	}
	y := g.state[g.used]
	g.used++
	y ^= y >> 11
	y ^= y << 7 & 0x9D2C5680
	y ^= y << 15 & 0xEFC60000
	return y ^ y>>18
}

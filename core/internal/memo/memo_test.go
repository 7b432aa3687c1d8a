package memo

import "testing"

func TestKeepsWhatIsInUseAndForgetsTheRest(t *testing.T) {
	cache, computed := New[int, int](10*entryOverhead), map[int]int{}
	get := func(key int) int { return cache.Get(key, 0, func() int { computed[key]++; return -key }) }
	for key := 1; key <= 1000; key++ {
		if get(0) != 0 || get(key) != -key {
			t.Fatalf("wrong result for %d", key)
		}
	}
	if held := len(cache.recent) + len(cache.older); computed[0] != 1 || held > 20 {
		t.Errorf("the key in use was computed %d times, and %d results are held", computed[0], held)
	}
}

// Package memo remembers the results of pure functions, so that an edit costs only the work that it changed.
package memo

import "sync"

// Cache keeps the most recently used results, up to about twice its budget. Callers must not change a result.
type Cache[K comparable, V any] struct {
	budget int

	mutex         sync.Mutex
	used          int
	recent, older map[K]V
}

// New returns a cache whose budget is in the unit of the costs given to Get, usually bytes of input.
func New[K comparable, V any](budget int) *Cache[K, V] {
	return &Cache[K, V]{budget: budget, recent: map[K]V{}}
}

// entryOverhead keeps many tiny entries from costing nothing.
const entryOverhead = 256

// Get returns the result for a key, and computes it if need be.
func (c *Cache[K, V]) Get(key K, cost int, compute func() V) V {
	c.mutex.Lock()
	value, isRecent := c.recent[key]
	olderValue, isOlder := c.older[key]
	c.mutex.Unlock()
	switch {
	case isRecent:
		return value
	case isOlder:
		value = olderValue
	default:
		value = compute()
	}

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.used += cost + entryOverhead; c.used > c.budget {
		c.older, c.recent, c.used = c.recent, map[K]V{}, cost+entryOverhead
	}
	c.recent[key] = value
	return value
}

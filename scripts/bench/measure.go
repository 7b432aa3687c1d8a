//go:build unix

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const rounds = 11

// command is a program with all that it sees.
type command struct {
	args  []string
	env   []string
	stdin string
}

// cost is the median of a command's runs, with a digest of its output.
type cost struct {
	milliseconds, megabytes float64
	output                  [sha256.Size]byte
}

// race runs the commands in turn, round after round, so that a busy moment costs each of them alike.
// The first round only warms the file cache.
func (b bench) race(commands ...command) []cost {
	costs := make([]cost, len(commands))
	times, memories := make([][]float64, len(commands)), make([][]float64, len(commands))
	output := filepath.Join(b.work, "output")
	for i, c := range commands {
		c.run(output)
		costs[i].output = digest(output)
	}
	for range rounds {
		for i, c := range commands {
			milliseconds, megabytes := c.run(output)
			times[i], memories[i] = append(times[i], milliseconds), append(memories[i], megabytes)
		}
	}
	for i := range costs {
		costs[i].milliseconds, costs[i].megabytes = median(times[i]), median(memories[i])
	}
	return costs
}

// run gives the wall time and the peak resident memory of one run, from file to file.
func (c command) run(output string) (milliseconds, megabytes float64) {
	process := exec.Command(c.args[0], c.args[1:]...)
	var stderr bytes.Buffer
	stdout, err := os.Create(output)
	check(err)
	defer stdout.Close()
	process.Env, process.Stdout, process.Stderr = c.env, stdout, &stderr
	if c.stdin != "" {
		stdin, err := os.Open(c.stdin)
		check(err)
		defer stdin.Close()
		process.Stdin = stdin
	}

	start := time.Now()
	if err := process.Run(); err != nil {
		check(fmt.Errorf("%v: %w\n%s", c.args, err, &stderr))
	}
	milliseconds = time.Since(start).Seconds() * 1000

	peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return milliseconds, peak / 1e6
}

func digest(path string) [sha256.Size]byte {
	file, err := os.Open(path)
	check(err)
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	check(err)
	return [sha256.Size]byte(hash.Sum(nil))
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func ms(milliseconds float64) string { return fmt.Sprintf("%.0f ms", milliseconds) }

func mb(megabytes float64) string { return fmt.Sprintf("%.0f MB", megabytes) }

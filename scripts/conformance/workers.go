package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/kubewhy/kubewhy/scripts/conformance/check"
	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
	"github.com/kubewhy/kubewhy/scripts/conformance/sandbox"
	"github.com/kubewhy/kubewhy/scripts/conformance/tools"
)

// workerRoot marks a copy of this program as a worker, and names the folder that becomes its root.
const workerRoot = "CONFORMANCE_WORKER_ROOT"

type result struct {
	check.Outcome
	Name     string
	Scenario contract.Scenario
	Fault    string
}

// distribute has workers, each in a sandbox of its own, do the jobs. It reports one result at a time.
func distribute(o options, jobs []check.Job, report func(result)) error {
	// Each worker mounts its own root over this folder, unseen by the others.
	root, err := os.MkdirTemp("", "kubewhy-sandbox-")
	if err != nil {
		return err
	}
	queue := make(chan check.Job, len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)
	results := make(chan result)
	failures := make([]error, min(o.workers, len(jobs)))
	var group sync.WaitGroup
	for i := range failures {
		group.Go(func() { failures[i] = feedWorker(root, queue, results) })
	}
	go func() {
		group.Wait()
		close(results)
	}()
	for done := range results {
		report(done)
	}
	return errors.Join(append(failures, os.Remove(root))...)
}

func feedWorker(root string, queue <-chan check.Job, results chan<- result) error {
	worker := exec.Command("/proc/self/exe", os.Args[1:]...)
	worker.Env, worker.Stderr = append(os.Environ(), workerRoot+"="+root), os.Stderr
	sandbox.Isolate(worker)
	input, inputErr := worker.StdinPipe()
	output, outputErr := worker.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return err
	}
	if err := worker.Start(); err != nil {
		return fmt.Errorf("the real tools run only in user, network and mount namespaces, which this system refuses (see docs/conformance.md): %w", err)
	}
	encoder, decoder := json.NewEncoder(input), json.NewDecoder(output)
	for job := range queue {
		var done result
		if err := errors.Join(encoder.Encode(job), decoder.Decode(&done)); err != nil {
			return fmt.Errorf("a worker died on %s: %w", job.Name, errors.Join(input.Close(), worker.Wait()))
		}
		results <- done
	}
	return errors.Join(input.Close(), worker.Wait())
}

// work is the worker's side: jobs from standard input, results to standard output.
func work(o options, root string) error {
	bench, err := tools.NewBench(o.cache, o.builds, root)
	if err != nil {
		return err
	}
	encoder, decoder := json.NewEncoder(os.Stdout), json.NewDecoder(os.Stdin)
	for {
		var job check.Job
		if err := decoder.Decode(&job); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		done := result{Name: job.Name, Scenario: job.Scenario}
		if done.Outcome, err = check.Run(bench, job); err != nil {
			done.Fault = err.Error()
		} else if o.shrink && len(done.Differences) > 0 {
			done.Scenario, done.Differences[0] = check.Shrink(bench, job.Scenario, done.Differences[0])
			done.Differences = done.Differences[:1]
		}
		if err := encoder.Encode(done); err != nil {
			return err
		}
	}
}

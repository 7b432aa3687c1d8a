//go:build unix

package main

import (
	"fmt"
	"log"
)

func (b bench) merge() []row {
	paths, size := b.writeKubeconfigs(200)
	env := b.kubeconfigEnv(paths)
	costs := b.race(
		command{args: []string{b.kubewhy, "merge"}, env: env},
		command{args: []string{b.kubectl, "config", "view", "--raw"}, env: env},
	)
	ours, peer := costs[0], costs[1]
	if ours.output != peer.output {
		log.Fatal("kubewhy merge and kubectl config view --raw print different bytes")
	}
	work := fmt.Sprintf("`merge`, %d files, %d contexts, %.1f MB", len(paths), len(paths)*contextsPerFile, float64(size)/1e6)
	return []row{
		{work, ms(ours.milliseconds), "kubectl " + ms(peer.milliseconds), "same bytes, no more time", ours.milliseconds <= peer.milliseconds},
		{"The same, peak memory", mb(ours.megabytes), "kubectl " + mb(peer.megabytes), "at most twice", ours.megabytes <= 2*peer.megabytes},
	}
}

const expressions = 200_000

var engines = []string{"gnu", "a8m", "clusterctl", "clusterctl-0.3.11", "flux", "flux-strict", "sh"}

func (b bench) subst() []row {
	text := template(expressions)
	large, small := b.write("large.yaml", text), b.write("small.yaml", template(expressions/10))
	env := b.templateEnv()
	var times, growths []row
	for _, engine := range engines {
		args := []string{b.kubewhy, "subst", "--engine", engine}
		costs := b.race(command{args, env, large}, command{[]string{"envsubst"}, env, large}, command{args, env, small})
		if costs[0].output != costs[1].output {
			log.Fatalf("kubewhy subst --engine %s and GNU envsubst print different bytes", engine)
		}
		ours, peer, tenth := costs[0].milliseconds, costs[1].milliseconds, costs[2].milliseconds
		work := fmt.Sprintf("`subst --engine %s`, %.1f MB", engine, float64(len(text))/1e6)
		if engine == "gnu" {
			times = append(times, row{work, ms(ours), "GNU " + ms(peer), "faster", ours < peer})
		} else {
			times = append(times, row{work, ms(ours), "GNU " + ms(peer), "at most twice", ours <= 2*peer})
		}
		growths = append(growths, row{
			fmt.Sprintf("`%s`, ten times the input", engine), fmt.Sprintf("%.1f times", ours/tenth),
			"a tenth takes " + ms(tenth), "at most 15 times", ours <= 15*tenth,
		})
	}
	return append(append(times, growths...), b.unrepeated())
}

// unrepeated reports the slowest engine on its worst input. GNU knows no defaults, so the outputs differ.
func (b bench) unrepeated() row {
	path, env := b.write("unrepeated.yaml", unrepeatedTemplate(expressions)), b.templateEnv()
	var commands []command
	for _, engine := range engines {
		commands = append(commands, command{[]string{b.kubewhy, "subst", "--engine", engine}, env, path})
	}
	costs := b.race(append(commands, command{[]string{"envsubst"}, env, path})...)
	slowest := 0
	for i := range engines {
		if costs[i].milliseconds > costs[slowest].milliseconds {
			slowest = i
		}
	}
	ours, peer := costs[slowest].milliseconds, costs[len(engines)].milliseconds
	work := fmt.Sprintf("`subst`, no two expressions alike, slowest engine (`%s`)", engines[slowest])
	return row{work, ms(ours), "GNU " + ms(peer), "at most twice", ours <= 2*peer}
}

package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"time"
)

// A scale is what the command line tool costs at both ends: for one scenario, and for very many.
type scale struct {
	scenarios  int
	seconds    [2][]float64 // with one worker and with two
	memory     megabytes
	coldStarts map[contender][]float64 // in milliseconds
}

// newSuite writes n scenarios of a job, and has the simulator write their goldens.
func (l lab) newSuite(ctx context.Context, j job, n int) (suite, error) {
	dir, err := os.MkdirTemp(l.dir, j.name)
	if err != nil {
		return suite{}, err
	}
	s, err := writeSuite(dir, j, n)
	if err == nil {
		_, err = run(interruptible(ctx, l.cli, "run", "--update", s.dir))
	}
	return s, err
}

func (l lab) measureScale(ctx context.Context, o options, jobs []job) ([]table, error) {
	login, scenarios, rounds := jobs[0], o.scale, o.rounds
	result := scale{scenarios: scenarios}
	var err error
	if result.coldStarts, err = l.coldStarts(ctx, o.contenders, login, 3*rounds); err != nil {
		return nil, err
	}
	log.Printf("writing %d scenarios and their goldens", scenarios)
	s, err := l.newSuite(ctx, login, scenarios)
	if err != nil {
		return nil, err
	}
	for round := range rounds {
		log.Printf("%d scenarios, round %d of %d", scenarios, round+1, rounds)
		for i := range result.seconds {
			cmd := interruptible(ctx, l.cli, "run", "--parallel", strconv.Itoa(i+1), s.dir)
			start := time.Now()
			if err := cmd.Start(); err != nil {
				return nil, err
			}
			peak := watchMemory(cmd.Process.Pid)
			err := cmd.Wait()
			result.seconds[i] = append(result.seconds[i], time.Since(start).Seconds())
			result.memory = max(result.memory, peak())
			if err != nil {
				return nil, fmt.Errorf("%s: %w", cmd, err)
			}
		}
	}
	return []table{result.table()}, nil
}

// coldStarts times whole processes that run one scenario.
func (l lab) coldStarts(ctx context.Context, chosen []contender, login job, times int) (map[contender][]float64, error) {
	log.Printf("cold starts")
	s, err := l.newSuite(ctx, login, 1)
	if err != nil {
		return nil, err
	}
	millis := map[contender][]float64{}
	for _, c := range slices.Repeat(chosen, times) {
		cmd := interruptible(ctx, l.cli, "run", s.dir)
		if c.isPeer() {
			if cmd, err = l.command(ctx, c, l.task(s, 0, 1)); err != nil {
				return nil, err
			}
		} else if c != simulator {
			continue
		}
		start := time.Now()
		if _, err := run(cmd); err != nil {
			return nil, err
		}
		millis[c] = append(millis[c], millisSince(start))
	}
	return millis, nil
}

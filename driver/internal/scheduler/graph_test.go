package scheduler

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

func TestGroupsAreCyclesAndFollowTheirImports(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		size := 1 + random.IntN(12)
		imports, roots := make([][]int, size), random.Perm(size)
		reaches := make([][]bool, size)
		for from := range size {
			reaches[from] = make([]bool, size)
			reaches[from][from] = true
			for range random.IntN(3) {
				to := random.IntN(size)
				imports[from], reaches[from][to] = append(imports[from], to), true
			}
		}
		for via := range size {
			for from := range size {
				for to := range size {
					reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
				}
			}
		}
		var mu sync.Mutex
		var done []int
		err := Run(t.Context(), roots, func(n int) []int { return imports[n] }, func(group []int) error {
			mu.Lock()
			defer mu.Unlock()
			for other := range size {
				inCycle := reaches[group[0]][other] && reaches[other][group[0]]
				if inCycle != slices.Contains(group, other) || !inCycle && reaches[group[0]][other] && !slices.Contains(done, other) {
					t.Errorf("in %v, group %v after %v is wrong about %d", imports, group, done, other)
				}
			}
			done = append(done, group...)
			return nil
		})
		if err != nil || len(done) != size {
			t.Fatalf("in %v, ran %v: %v", imports, done, err)
		}
	}
}

func TestAnErrorStopsImporters(t *testing.T) {
	failure := errors.New("failure")
	err := Run(t.Context(), []int{1}, func(n int) []int { return [][]int{nil, {0}}[n] }, func(group []int) error {
		if group[0] == 1 {
			t.Error("the importer ran")
		}
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("the error is %v", err)
	}
}

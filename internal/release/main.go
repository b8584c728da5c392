// Release builds an archive of the static binary for each platform, and their checksums.
//
//	go run ./internal/release VERSION
//
// It runs from the root of the repository and writes to dist/.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"
)

const (
	dist        = "dist"
	mainPackage = "github.com/surelint/surelint/cmd/surelint"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

func main() {
	if len(os.Args) != 2 || !semver.IsValid(os.Args[1]) {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/release v1.2.3")
		os.Exit(2)
	}
	if err := writeRelease(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func writeRelease(version string) error {
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := buildArchive(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(dist, name), archive, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(dist, name))
	}
	return os.WriteFile(filepath.Join(dist, "checksums.txt"), sums, 0o644)
}

func buildArchive(version, platform string) (name string, archive []byte, err error) {
	stagingDir, err := os.MkdirTemp("", "surelint-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stagingDir)

	system, arch, _ := strings.Cut(platform, "/")
	environment := append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	compile := exec.Command("go", "build", "-trimpath", "-o", stagingDir,
		"-ldflags", "-s -w -X github.com/surelint/surelint/driver/cli.release="+version, mainPackage)
	compile.Env, compile.Stderr = environment, os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, err
	}
	readme, err := os.ReadFile("README.md")
	if err == nil {
		err = errors.Join(os.WriteFile(filepath.Join(stagingDir, "README.md"), readme, 0o644), os.CopyFS(filepath.Join(stagingDir, "docs"), os.DirFS("docs")))
	}
	if err != nil {
		return "", nil, err
	}
	notices, err := collectNotices(environment)
	if err != nil {
		return "", nil, err
	}
	if err := os.WriteFile(filepath.Join(stagingDir, "THIRD_PARTY_NOTICES.txt"), notices, 0o644); err != nil {
		return "", nil, err
	}

	name = fmt.Sprintf("surelint_%s_%s_%s", version, system, arch)
	if system == "windows" {
		archive, err = createZip(os.DirFS(stagingDir))
		return name + ".zip", archive, err
	}
	archive, err = createTarGzip(os.DirFS(stagingDir))
	return name + ".tar.gz", archive, err
}

func createZip(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := errors.Join(archive.AddFS(files), archive.Close())
	return out.Bytes(), err
}

func createTarGzip(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	err := errors.Join(archive.AddFS(files), archive.Close(), compressor.Close())
	return out.Bytes(), err
}

package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeFileName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_][\w-]+)?(\.(txt|md))?$`)

// listFormat prints, for each linked package, its module's name, its module's
// root, its own directory and its embedded files. The main module has no name.
const listFormat = `{{if .Standard}}Go{{"\t"}}{{.Root}}{{else if .Module.Main}}{{"\t"}}{{.Module.Dir}}` +
	`{{else}}{{.Module.Path}} {{.Module.Version}}{{"\t"}}{{.Module.Dir}}{{end}}{{"\t"}}{{.Dir}}` +
	`{{range .EmbedFiles}}{{"\t"}}{{$.Dir}}/{{.}}{{end}}`

// collectNotices concatenates the license and notice files of the code and data
// that the binary contains when built in environment. It fails for a module that has none.
func collectNotices(environment []string) ([]byte, error) {
	list := exec.Command("go", "list", "-deps", "-f", listFormat, mainPackage)
	list.Env, list.Stderr = environment, os.Stderr
	output, err := list.Output()
	if err != nil {
		return nil, err
	}
	pathByTitle := map[string]string{}
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		module, root := fields[0], fields[1]
		dirs := []string{root, fields[2]}
		for _, embedded := range fields[3:] {
			dirs = append(dirs, filepath.Dir(embedded))
		}
		noticeFiles, err := findNoticeFiles(dirs)
		if err != nil {
			return nil, err
		}
		if len(noticeFiles) == 0 && module != "" {
			return nil, fmt.Errorf("%s has no license file in %s", module, root)
		}
		for _, file := range noticeFiles {
			relative := path.Clean("./" + filepath.ToSlash(strings.TrimPrefix(file, root)))
			pathByTitle[strings.TrimSpace(module+" "+relative)] = file
		}
	}
	var notices []byte
	for _, title := range slices.Sorted(maps.Keys(pathByTitle)) {
		text, err := os.ReadFile(pathByTitle[title])
		if err != nil {
			return nil, err
		}
		notices = fmt.Appendf(notices, "==== %s ====\n\n%s\n", title, text)
	}
	return notices, nil
}

func findNoticeFiles(dirs []string) (files []string, err error) {
	for _, dir := range slices.Compact(dirs) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && noticeFileName.MatchString(entry.Name()) {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return files, nil
}

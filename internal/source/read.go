package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"
	"unsafe"
)

// MaxFileSize is the largest source file that is read.
const MaxFileSize = 32 << 20

// readText reads and validates the file at path. It uses half the system calls of
// os.Stat plus os.ReadFile and does not copy the data, because reading takes 10% of a
// Glyph run.
func readText(path string) (string, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", stripPath(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return "", stripPath(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > MaxFileSize:
		return "", errTooLarge
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return "", stripPath(err)
	}
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if err := validateText(text); err != nil {
		return "", err
	}
	return text, nil
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

func validateText(text string) error {
	switch {
	case len(text) > MaxFileSize:
		return errTooLarge
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"), strings.Contains(text[:min(len(text), 2)], "\x00"):
		return errors.New("it is saved as UTF-16; save it as UTF-8")
	case !strings.Contains(text, "\n") && strings.Contains(strings.TrimRight(text, "\r"), "\r"):
		// Both languages parse such a file as one line, so a leading comment would
		// hide all of it.
		return errors.New("its lines end in carriage returns alone; save it with LF or CRLF")
	case !utf8.ValidString(text):
		line := 0
		for text := range strings.Lines(text) {
			line++
			if !utf8.ValidString(text) {
				break
			}
		}
		return fmt.Errorf("line %d is not valid UTF-8; save the file as UTF-8", line)
	}
	return nil
}

func stripPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

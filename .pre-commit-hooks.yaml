# Both hooks take the whole project, since an edit can break a file that is not staged.
# They always run, because pre-commit's `files` filter does not see a deleted file.
- id: surelint
  name: surelint check
  entry: surelint check
  language: golang
  always_run: true
  pass_filenames: false
- id: surelint-fix
  name: surelint fix
  entry: surelint fix
  language: golang
  always_run: true
  pass_filenames: false

name: Windows

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      # It installs the packages and Electron itself, and drives the runner's Edge and PostgreSQL.
      - run: npm test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results
          if-no-files-found: ignore

  installer:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm run package
      - name: Install, start, upgrade and uninstall, and find the data kept
        shell: pwsh
        run: |
          function Invoke-ToEnd($program, $flags) {
            $process = Start-Process $program -ArgumentList $flags -Wait -PassThru
            if ($process.ExitCode -ne 0) { throw "$program ended with $($process.ExitCode)" }
          }
          function Wait-Until($what, $condition) {
            foreach ($second in 1..120) {
              if (& $condition) { return }
              Start-Sleep 1
            }
            throw "Gave up waiting until $what"
          }
          function Start-Demo {
            $process = Start-Process "$program\toolcrib.exe" -ArgumentList '--demo' -PassThru
            Wait-Until 'the server listens' {
              Get-NetTCPConnection -State Listen | Where-Object OwningProcess -In (Get-Process toolcrib).Id
            }
            $process
          }
          $setup = (Get-Item dist/*-setup.exe).FullName
          $program = "$env:LOCALAPPDATA\Programs\toolcrib"
          $database = "$env:APPDATA\toolcrib\data\demo.sqlite"

          Invoke-ToEnd $setup '/S /currentuser'
          $app = Start-Demo
          $marker = New-Item "$database.marker"
          Invoke-ToEnd $setup '/S /currentuser'
          if ((Test-Path $database, $marker.FullName) -contains $false) { throw 'Installing again deleted the data' }
          if (-not $app.HasExited) { throw 'Installing again left the old app running' }

          $app = Start-Demo
          Wait-Until 'the window closes' {
            $app.Refresh()
            $app.HasExited -or ($app.CloseMainWindow() -and $app.WaitForExit(30000))
          }
          $before = (Get-FileHash $database).Hash

          Invoke-ToEnd $setup '/S /currentuser'
          if ((Get-FileHash $database).Hash -ne $before) { throw 'Installing again changed the data' }

          Invoke-ToEnd "$program\Uninstall toolcrib.exe" '/S /currentuser'
          Wait-Until 'the program is removed' { -not (Test-Path "$program\toolcrib.exe") }
          if ((Get-FileHash $database).Hash -ne $before) { throw 'Uninstalling changed the data' }
      - uses: actions/upload-artifact@v4
        with:
          name: windows-installer
          path: dist/*-setup.exe
          if-no-files-found: error

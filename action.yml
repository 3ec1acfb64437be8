name: loop-audit
description: Checks that a browser game plays the same on every display, survives a tab switch and cleans up after itself
branding:
  icon: activity
  color: purple
inputs:
  target:
    description: A URL, a folder, an HTML file or a ZIP. Empty means the config file's targets.
    default: ""
  start:
    description: Steps that lead to gameplay. Empty means that they are found automatically.
    default: ""
  args:
    description: More arguments, one a line, with no quoting.
    default: ""
  out:
    description: The folder for the reports.
    default: loop-audit-reports
  artifact:
    description: The name of the artifact that keeps the reports. Empty means none.
    default: loop-audit
runs:
  using: composite
  steps:
    - name: Build loop-audit
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/setup.js"
    - name: Audit
      shell: bash
      # Inputs pass through the environment, so that none is ever read as shell code.
      env:
        TARGET: ${{ inputs.target }}
        START: ${{ inputs.start }}
        ARGS: ${{ inputs.args }}
        OUT: ${{ inputs.out }}
      run: |
        words=(--out "$OUT" --format "html,json,junit,sarif,markdown")
        if [ -n "$START" ]; then words+=(--start "$START"); fi
        while read -r word; do
          if [ -n "$word" ]; then words+=("$word"); fi
        done <<< "$ARGS"
        if [ -n "$TARGET" ]; then words+=(-- "$TARGET"); fi
        node "$GITHUB_ACTION_PATH/bin/loop-audit.js" "${words[@]}"
    - name: Keep the reports
      if: ${{ !cancelled() && inputs.artifact != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.out }}

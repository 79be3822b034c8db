# yaml-language-server: $schema=../schema.json
# Every board within two moves of the goal.
name: First moves
problem: educoder
points: 10
scoring: all-or-nothing
cases:
  - name: already solved
    board: '012345678'
    expect: 0
  - board: '102345678'
    expect: 1
  - board: '312045678'
    expect: 1
  - board: '120345678'
    expect: 2
  - board: '142305678'
    expect: 2
  - board: '312405678'
    expect: 2
  - board: '312645078'
    expect: 2

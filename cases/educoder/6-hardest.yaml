# yaml-language-server: $schema=../schema.json
# 28 to 30 moves, and the only two boards that need 31.
name: Hardest
problem: educoder
points: 10
scoring: all-or-nothing
cases:
  - board: '075143286'
    expect: 28
  - board: '230876451'
    expect: 28
  - board: '580741623'
    expect: 28
  - board: '176503284'
    expect: 28
  - board: '675802143'
    expect: 28
  - board: '167283054'
    expect: 28
  - board: '178265043'
    expect: 28
  - board: '173246850'
    expect: 28
  - board: '276481530'
    expect: 28
  - board: '206534817'
    expect: 29
  - board: '806347215'
    expect: 29
  - board: '563087214'
    expect: 29
  - board: '853046217'
    expect: 29
  - board: '836540712'
    expect: 29
  - board: '873140256'
    expect: 29
  - board: '836547102'
    expect: 29
  - board: '867523401'
    expect: 29
  - board: '067548312'
    expect: 30
  - board: '078635412'
    expect: 30
  - board: '410523876'
    expect: 30
  - board: '570824631'
    expect: 30
  - board: '213506874'
    expect: 30
  - board: '247501863'
    expect: 30
  - board: '846375021'
    expect: 30
  - board: '856347021'
    expect: 30
  - board: '856143270'
    expect: 30
  - board: '875643120'
    expect: 30
  - name: hardest 1
    board: '806547231'
    expect: 31
  - name: hardest 2
    board: '876041253'
    expect: 31

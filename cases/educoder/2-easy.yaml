# yaml-language-server: $schema=../schema.json
# 3 to 10 moves, spread over distances and positions of the blank.
name: Easy
problem: educoder
points: 15
scoring: all-or-nothing
cases:
  - board: '302415678'
    expect: 3
  - board: '142035678'
    expect: 3
  - board: '142350678'
    expect: 3
  - board: '142375608'
    expect: 3
  - board: '032415678'
    expect: 4
  - board: '140352678'
    expect: 4
  - board: '312605748'
    expect: 4
  - board: '142635078'
    expect: 4
  - board: '125348670'
    expect: 4
  - board: '142635708'
    expect: 5
  - board: '025134678'
    expect: 6
  - board: '320615748'
    expect: 6
  - board: '312408657'
    expect: 6
  - board: '125348067'
    expect: 6
  - board: '325418670'
    expect: 6
  - board: '102745368'
    expect: 7
  - board: '632015748'
    expect: 7
  - board: '142380657'
    expect: 7
  - board: '432615708'
    expect: 7
  - board: '032417685'
    expect: 8
  - board: '120385647'
    expect: 8
  - board: '371402685'
    expect: 8
  - board: '125634780'
    expect: 8
  - board: '104652738'
    expect: 9
  - board: '325071468'
    expect: 9
  - board: '632150748'
    expect: 9
  - board: '051372468'
    expect: 10
  - board: '450123678'
    expect: 10
  - board: '632714085'
    expect: 10
  - board: '125378460'
    expect: 10

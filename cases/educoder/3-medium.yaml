# yaml-language-server: $schema=../schema.json
# 11 to 17 moves, spread over distances and positions of the blank.
name: Medium
problem: educoder
points: 15
scoring: all-or-nothing
cases:
  - board: '402163785'
    expect: 11
  - board: '635021748'
    expect: 11
  - board: '174380652'
    expect: 11
  - board: '351640782'
    expect: 11
  - board: '314782605'
    expect: 11
  - board: '015327468'
    expect: 12
  - board: '450127368'
    expect: 12
  - board: '127305648'
    expect: 12
  - board: '172358046'
    expect: 12
  - board: '158342670'
    expect: 12
  - board: '401632875'
    expect: 13
  - board: '501328467'
    expect: 13
  - board: '632018547'
    expect: 13
  - board: '432670815'
    expect: 13
  - board: '182465307'
    expect: 13
  - board: '054238167'
    expect: 14
  - board: '150628743'
    expect: 14
  - board: '610324785'
    expect: 14
  - board: '325107486'
    expect: 14
  - board: '635104728'
    expect: 14
  - board: '312687054'
    expect: 14
  - board: '354618720'
    expect: 14
  - board: '702345168'
    expect: 15
  - board: '714032658'
    expect: 15
  - board: '372650418'
    expect: 15
  - board: '472538106'
    expect: 15
  - board: '054371682'
    expect: 16
  - board: '310265748'
    expect: 16
  - board: '420735681'
    expect: 16
  - board: '324601857'
    expect: 16
  - board: '625403178'
    expect: 16
  - board: '152384067'
    expect: 16
  - board: '247315068'
    expect: 16
  - board: '623541780'
    expect: 16
  - board: '602713458'
    expect: 17
  - board: '275014683'
    expect: 17
  - board: '143670852'
    expect: 17
  - board: '431280675'
    expect: 17
  - board: '382715406'
    expect: 17
  - board: '812473605'
    expect: 17

# yaml-language-server: $schema=../schema.json
# 18 to 22 moves. Most boards lie here or in the next group, so these two are the largest.
name: Typical
problem: educoder
points: 25
scoring: all-or-nothing
cases:
  - board: '024317685'
    expect: 18
  - board: '025746138'
    expect: 18
  - board: '035814627'
    expect: 18
  - board: '051432687'
    expect: 18
  - board: '240185673'
    expect: 18
  - board: '250643781'
    expect: 18
  - board: '420376815'
    expect: 18
  - board: '740821365'
    expect: 18
  - board: '830154672'
    expect: 18
  - board: '361205748'
    expect: 18
  - board: '526104738'
    expect: 18
  - board: '528406137'
    expect: 18
  - board: '732104658'
    expect: 18
  - board: '143726085'
    expect: 18
  - board: '421375068'
    expect: 18
  - board: '432875016'
    expect: 18
  - board: '632548071'
    expect: 18
  - board: '128653470'
    expect: 18
  - board: '342815760'
    expect: 18
  - board: '381754620'
    expect: 18
  - board: '512486730'
    expect: 18
  - board: '302748516'
    expect: 19
  - board: '601834572'
    expect: 19
  - board: '801365742'
    expect: 19
  - board: '803425617'
    expect: 19
  - board: '153074268'
    expect: 19
  - board: '524017386'
    expect: 19
  - board: '812043567'
    expect: 19
  - board: '834062517'
    expect: 19
  - board: '328160745'
    expect: 19
  - board: '538620417'
    expect: 19
  - board: '624750831'
    expect: 19
  - board: '731480625'
    expect: 19
  - board: '381274605'
    expect: 19
  - board: '423718506'
    expect: 19
  - board: '672415308'
    expect: 19
  - board: '762345801'
    expect: 19
  - board: '025487631'
    expect: 20
  - board: '035247618'
    expect: 20
  - board: '052134768'
    expect: 20
  - board: '062537148'
    expect: 20
  - board: '072518364'
    expect: 20
  - board: '240756318'
    expect: 20
  - board: '260175483'
    expect: 20
  - board: '270381654'
    expect: 20
  - board: '310865472'
    expect: 20
  - board: '231807465'
    expect: 20
  - board: '257408163'
    expect: 20
  - board: '268701534'
    expect: 20
  - board: '715208463'
    expect: 20
  - board: '734801562'
    expect: 20
  - board: '163724058'
    expect: 20
  - board: '314872056'
    expect: 20
  - board: '514386072'
    expect: 20
  - board: '531842076'
    expect: 20
  - board: '714623085'
    expect: 20
  - board: '258173460'
    expect: 20
  - board: '516372480'
    expect: 20
  - board: '658417320'
    expect: 20
  - board: '714862530'
    expect: 20
  - board: '104376825'
    expect: 21
  - board: '106352874'
    expect: 21
  - board: '304672851'
    expect: 21
  - board: '306285417'
    expect: 21
  - board: '145083762'
    expect: 21
  - board: '317048562'
    expect: 21
  - board: '387012546'
    expect: 21
  - board: '531067824'
    expect: 21
  - board: '721084356'
    expect: 21
  - board: '357410286'
    expect: 21
  - board: '572410683'
    expect: 21
  - board: '671320548'
    expect: 21
  - board: '684230715'
    expect: 21
  - board: '183257406'
    expect: 21
  - board: '354862107'
    expect: 21
  - board: '512834607'
    expect: 21
  - board: '543127608'
    expect: 21
  - board: '628475103'
    expect: 21
  - board: '024815637'
    expect: 22
  - board: '051638427'
    expect: 22
  - board: '053124867'
    expect: 22
  - board: '054768213'
    expect: 22
  - board: '062157834'
    expect: 22
  - board: '230587164'
    expect: 22
  - board: '410268357'
    expect: 22
  - board: '540286137'
    expect: 22
  - board: '720168543'
    expect: 22
  - board: '168205437'
    expect: 22
  - board: '286301457'
    expect: 22
  - board: '684201753'
    expect: 22
  - board: '751608342'
    expect: 22
  - board: '831406572'
    expect: 22
  - board: '176432058'
    expect: 22
  - board: '237458016'
    expect: 22
  - board: '483512076'
    expect: 22
  - board: '673481052'
    expect: 22
  - board: '714582630'
    expect: 22
  - board: '762814530'
    expect: 22
  - board: '823715460'
    expect: 22
  - board: '852461370'
    expect: 22

# yaml-language-server: $schema=../schema.json
# 23 to 27 moves, spread over distances and positions of the blank.
name: Hard
problem: educoder
points: 25
scoring: all-or-nothing
cases:
  - name: statement sample
    board: '724506831'
    expect: 26
  - board: '104856273'
    expect: 23
  - board: '203847651'
    expect: 23
  - board: '206143857'
    expect: 23
  - board: '807531426'
    expect: 23
  - board: '182074653'
    expect: 23
  - board: '548067312'
    expect: 23
  - board: '657024813'
    expect: 23
  - board: '865023714'
    expect: 23
  - board: '153780462'
    expect: 23
  - board: '451320876'
    expect: 23
  - board: '638420175'
    expect: 23
  - board: '734120856'
    expect: 23
  - board: '278346501'
    expect: 23
  - board: '571863402'
    expect: 23
  - board: '586314702'
    expect: 23
  - board: '642137508'
    expect: 23
  - board: '047683125'
    expect: 24
  - board: '051473826'
    expect: 24
  - board: '068472153'
    expect: 24
  - board: '082743615'
    expect: 24
  - board: '082765413'
    expect: 24
  - board: '180536472'
    expect: 24
  - board: '460758213'
    expect: 24
  - board: '570468123'
    expect: 24
  - board: '810235746'
    expect: 24
  - board: '820657134'
    expect: 24
  - board: '146803572'
    expect: 24
  - board: '168203475'
    expect: 24
  - board: '835607124'
    expect: 24
  - board: '874305612'
    expect: 24
  - board: '137456028'
    expect: 24
  - board: '137562084'
    expect: 24
  - board: '483526071'
    expect: 24
  - board: '835671024'
    expect: 24
  - board: '853427016'
    expect: 24
  - board: '253671840'
    expect: 24
  - board: '524867310'
    expect: 24
  - board: '547682130'
    expect: 24
  - board: '864571320'
    expect: 24
  - board: '306148572'
    expect: 25
  - board: '405871263'
    expect: 25
  - board: '503876124'
    expect: 25
  - board: '608715324'
    expect: 25
  - board: '702564318'
    expect: 25
  - board: '387015642'
    expect: 25
  - board: '682054317'
    expect: 25
  - board: '743016528'
    expect: 25
  - board: '853047126'
    expect: 25
  - board: '872053146'
    expect: 25
  - board: '386510274'
    expect: 25
  - board: '476180532'
    expect: 25
  - board: '658370421'
    expect: 25
  - board: '843260517'
    expect: 25
  - board: '185462703'
    expect: 25
  - board: '283471506'
    expect: 25
  - board: '634257108'
    expect: 25
  - board: '736825401'
    expect: 25
  - board: '784523106'
    expect: 25
  - board: '018567243'
    expect: 26
  - board: '036571824'
    expect: 26
  - board: '064578132'
    expect: 26
  - board: '078534261'
    expect: 26
  - board: '085674312'
    expect: 26
  - board: '210786453'
    expect: 26
  - board: '280564731'
    expect: 26
  - board: '670524831'
    expect: 26
  - board: '730168245'
    expect: 26
  - board: '740583261'
    expect: 26
  - board: '582703614'
    expect: 26
  - board: '815702634'
    expect: 26
  - board: '861203574'
    expect: 26
  - board: '865307142'
    expect: 26
  - board: '256871034'
    expect: 26
  - board: '316247058'
    expect: 26
  - board: '516823074'
    expect: 26
  - board: '847536012'
    expect: 26
  - board: '875231064'
    expect: 26
  - board: '213845760'
    expect: 26
  - board: '267853410'
    expect: 26
  - board: '457681230'
    expect: 26
  - board: '847536120'
    expect: 26
  - board: '203784516'
    expect: 27
  - board: '207513864'
    expect: 27
  - board: '503286741'
    expect: 27
  - board: '601487235'
    expect: 27
  - board: '806512473'
    expect: 27
  - board: '356014287'
    expect: 27
  - board: '568072341'
    expect: 27
  - board: '581073426'
    expect: 27
  - board: '674085231'
    expect: 27
  - board: '876015432'
    expect: 27
  - board: '156830274'
    expect: 27
  - board: '578630412'
    expect: 27
  - board: '687240153'
    expect: 27
  - board: '768130254'
    expect: 27
  - board: '785610423'
    expect: 27
  - board: '421536807'
    expect: 27
  - board: '478563201'
    expect: 27
  - board: '672543801'
    expect: 27
  - board: '674213508'
    expect: 27

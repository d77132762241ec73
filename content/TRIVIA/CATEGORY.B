Title: Sports and Recreation
# Written by one language model and checked by another. README.TXT explains the layout.

Q: Which country won the first soccer World Cup, in 1930?
A: Uruguay
W: Argentina
W: Brazil
W: Italy

Q: With which Brazilian club did Pelé spend most of his career?
A: Santos
W: Flamengo
W: Botafogo
W: Palmeiras

Q: Against which team did Maradona score his "Hand of God" goal?
A: England
W: Belgium
W: Bulgaria
W: West Germany

Q: Which club won the first five European Cups in soccer?
A: Real Madrid
W: Benfica
W: AC Milan
W: Bayern Munich

Q: How far from the goal line is soccer's penalty spot?
A: 12 yards
W: 10 yards
W: 15 yards
W: 18 yards

Q: In which city is the soccer club Ajax based?
A: Amsterdam
W: Rotterdam
W: Antwerp
W: Eindhoven

Q: For which country did Roger Milla score at the 1990 World Cup?
A: Cameroon
W: Nigeria
W: Egypt
W: Senegal

Q: What position did the Soviet soccer star Lev Yashin play?
A: Goalkeeper
W: Sweeper
W: Left wing
W: Center forward

Q: Which soccer player was nicknamed Der Kaiser?
A: Franz Beckenbauer
W: Gerd Müller
W: Uwe Seeler
W: Sepp Maier

Q: Celtic and Rangers are rival clubs in which city?
A: Glasgow
W: Edinburgh
W: Belfast
W: Dundee

Q: Which Italian soccer club is called the Old Lady?
A: Juventus
W: Lazio
W: Napoli
W: Fiorentina

Q: Whose 56-game hitting streak thrilled baseball in 1941?
A: Joe DiMaggio
W: Ted Williams
W: Stan Musial
W: Hank Greenberg

Q: With which team did Jackie Robinson enter the National League in 1947?
A: Brooklyn Dodgers
W: New York Giants
W: Boston Braves
W: Chicago Cubs

Q: Who passed Babe Ruth's career home run total in 1974?
A: Hank Aaron
W: Willie Mays
W: Mickey Mantle
W: Frank Robinson

Q: How far apart are the bases in major league baseball?
A: 90 feet
W: 60 feet
W: 75 feet
W: 100 feet

Q: Which ballpark has a wall called the Green Monster?
A: Fenway Park
W: Wrigley Field
W: Camden Yards
W: Dodger Stadium

Q: Which baseball player was known as the Iron Horse?
A: Lou Gehrig
W: Ty Cobb
W: Honus Wagner
W: Cy Young

Q: What letter marks a strikeout on a baseball scorecard?
A: K
W: S
W: X
W: O

Q: Who pitched a perfect game in the 1956 World Series?
A: Don Larsen
W: Whitey Ford
W: Sandy Koufax
W: Bob Feller

Q: For which Japanese team did Sadaharu Oh hit his 868 home runs?
A: Yomiuri Giants
W: Hanshin Tigers
W: Seibu Lions
W: Chunichi Dragons

Q: Which team won the first Super Bowl?
A: Green Bay Packers
W: Kansas City Chiefs
W: Dallas Cowboys
W: Baltimore Colts

Q: How many points does an ordinary safety score in American football?
A: Two
W: One
W: Three
W: None of these

Q: Which NFL team went unbeaten through the 1972 season and playoffs?
A: Miami Dolphins
W: Oakland Raiders
W: Pittsburgh Steelers
W: Minnesota Vikings

Q: The Heisman Trophy is awarded in which college sport?
A: Football
W: Basketball
W: Wrestling
W: Baseball

Q: The Grey Cup is the championship of which sport?
A: Canadian football
W: Box lacrosse
W: Field hockey
W: Ice dancing

Q: Who invented basketball?
A: James Naismith
W: Abner Doubleday
W: Walter Camp
W: William Morgan

Q: Who scored 100 points in one NBA game in 1962?
A: Wilt Chamberlain
W: Bill Russell
W: Elgin Baylor
W: Jerry West

Q: How high above the floor is a regulation basketball rim?
A: 10 feet
W: 9 feet
W: 11 feet
W: 12 feet

Q: Whose theme tune is "Sweet Georgia Brown"?
A: Harlem Globetrotters
W: Atlanta Hawks
W: Boston Celtics
W: New York Knicks

Q: For which university did Michael Jordan play basketball?
A: North Carolina
W: Georgetown
W: Indiana
W: Kentucky

Q: What number did Wayne Gretzky wear in the NHL?
A: 99
W: 66
W: 77
W: 88

Q: What does a Zamboni do?
A: Resurfaces ice
W: Pitches baseballs
W: Resets bowling pins
W: Times sprinters

Q: Whom did the U.S. hockey team beat in the 1980 "Miracle on Ice"?
A: Soviet Union
W: Czechoslovakia
W: Canada
W: Sweden

Q: What is a regulation ice hockey puck made of?
A: Rubber
W: Nylon
W: Hardwood
W: Cork

Q: What is a score of 40-40 called in tennis?
A: Deuce
W: Let
W: Love
W: Break

Q: On what surface is the French Open tennis tournament played?
A: Clay
W: Grass
W: Concrete
W: Carpet

Q: Who won five Wimbledon men's singles titles in a row from 1976?
A: Björn Borg
W: Jimmy Connors
W: John McEnroe
W: Arthur Ashe

Q: Who won all four major tennis singles titles and Olympic gold in 1988?
A: Steffi Graf
W: Chris Evert
W: Gabriela Sabatini
W: Martina Navratilova

Q: Who beat Bobby Riggs in the Houston Astrodome in 1973?
A: Billie Jean King
W: Margaret Court
W: Virginia Wade
W: Evonne Goolagong

Q: Which man won the tennis Grand Slam in both 1962 and 1969?
A: Rod Laver
W: Roy Emerson
W: Ken Rosewall
W: John Newcombe

Q: What is three under par on one hole called in golf?
A: Albatross
W: Eagle
W: Birdie
W: Bogey

Q: What color jacket goes to the winner of golf's Masters?
A: Green
W: Red
W: Navy
W: Gold

Q: Which golfer is nicknamed the Golden Bear?
A: Jack Nicklaus
W: Arnold Palmer
W: Greg Norman
W: Tom Watson

Q: What is the greatest number of clubs that a golfer may carry in a round?
A: 14
W: 12
W: 16
W: None of these

Q: Which astronaut hit golf balls on the Moon?
A: Alan Shepard
W: Buzz Aldrin
W: John Young
W: Pete Conrad

Q: From which country did the golfer Seve Ballesteros come?
A: Spain
W: Mexico
W: Portugal
W: Chile

Q: In which city was the Ali-Foreman "Rumble in the Jungle" fought?
A: Kinshasa
W: Lagos
W: Nairobi
W: Accra

Q: Which heavyweight champion retired in 1956 with 49 wins and no losses?
A: Rocky Marciano
W: Joe Louis
W: Gene Tunney
W: Floyd Patterson

Q: Who knocked out Mike Tyson in Tokyo in 1990?
A: Buster Douglas
W: Frank Bruno
W: Larry Holmes
W: Michael Spinks

Q: Which of these boxing divisions is the lightest?
A: Flyweight
W: Bantamweight
W: Featherweight
W: Welterweight

Q: Whose name is on the boxing rules published in 1867?
A: Marquess of Queensberry
W: Duke of Wellington
W: Earl of Sandwich
W: Viscount Palmerston

Q: Which city held the first modern Olympic Games, in 1896?
A: Athens
W: Paris
W: London
W: Rome

Q: Which of these is NOT the color of an Olympic ring?
A: Orange
W: Black
W: Green
W: Yellow

Q: How many gold medals did Jesse Owens win in 1936?
A: Four
W: Three
W: Five
W: Six

Q: Which gymnast scored a perfect 10 seven times at the 1976 Olympics?
A: Nadia Comaneci
W: Olga Korbut
W: Nellie Kim
W: Mary Lou Retton

Q: Which swimmer won seven gold medals at the 1972 Olympics?
A: Mark Spitz
W: Matt Biondi
W: Don Schollander
W: Roland Matthes

Q: Who first ran a mile in under four minutes?
A: Roger Bannister
W: John Landy
W: Herb Elliott
W: Chris Chataway

Q: Dick Fosbury transformed which event?
A: High jump
W: Pole vault
W: Shot put
W: Triple jump

Q: Who won the 1960 Olympic marathon barefoot?
A: Abebe Bikila
W: Kip Keino
W: Mamo Wolde
W: Alain Mimoun

Q: In which event did Bob Beamon set an astonishing record in 1968?
A: Long jump
W: Javelin
W: 400 meters
W: Discus

Q: Which race ends a decathlon?
A: 1500 meters
W: 100 meters
W: 400 meters
W: 5000 meters

Q: Where were the first Winter Olympics held?
A: Chamonix
W: St. Moritz
W: Lake Placid
W: Oslo

Q: Which country did the runner Paavo Nurmi represent?
A: Finland
W: Estonia
W: Hungary
W: Denmark

Q: Who won the 5,000 meters, 10,000 meters and marathon at the 1952 Olympics?
A: Emil Zatopek
W: Vladimir Kuts
W: Lasse Viren
W: Gordon Pirie

Q: Which Caribbean country's four-man bobsled team made its famous Olympic debut in 1988?
A: Jamaica
W: Barbados
W: Cuba
W: Haiti

Q: The winter biathlon combines skiing with what?
A: Shooting
W: Skating
W: Sledding
W: Climbing

Q: To what music did Torvill and Dean skate their 1984 Olympic free dance?
A: Bolero
W: Carmen
W: Finlandia
W: Rigoletto

Q: Which figure skating jump takes off facing forward?
A: Axel
W: Lutz
W: Salchow
W: Toe loop

Q: In which sport do players sweep the ice in front of a stone?
A: Curling
W: Bandy
W: Luge
W: Ringette

Q: Who won all five men's speed skating golds at the 1980 Olympics?
A: Eric Heiden
W: Dan Jansen
W: Ard Schenk
W: Gaetan Boucher

Q: Which skier won all three men's Alpine golds in 1968?
A: Jean-Claude Killy
W: Franz Klammer
W: Toni Sailer
W: Ingemar Stenmark

Q: In which sport did Britain's Eddie "the Eagle" Edwards compete in 1988?
A: Ski jumping
W: Speed skating
W: Luge
W: Slalom

Q: Which stroke opens an individual medley swimming race?
A: Butterfly
W: Backstroke
W: Breaststroke
W: Freestyle

Q: In which sport did Greg Louganis win four Olympic golds?
A: Diving
W: Rowing
W: Gymnastics
W: Fencing

Q: Who was the first woman to swim the English Channel?
A: Gertrude Ederle
W: Florence Chadwick
W: Annette Kellerman
W: Dawn Fraser

Q: How many players, goalkeeper included, has a water polo team in the pool?
A: Seven
W: Five
W: Six
W: Nine

Q: Which country ended the long U.S. hold on the America's Cup in 1983?
A: Australia
W: Britain
W: France
W: New Zealand

Q: What is the person who steers a rowing eight called?
A: Coxswain
W: Stroke
W: Bosun
W: Bowman

Q: What color jersey does the overall leader of the Tour de France wear?
A: Yellow
W: Pink
W: Green
W: White

Q: Which cyclist was nicknamed the Cannibal?
A: Eddy Merckx
W: Bernard Hinault
W: Fausto Coppi
W: Jacques Anquetil

Q: What is the main pack of riders in a bicycle race called?
A: Peloton
W: Domestique
W: Derailleur
W: Criterium

Q: What does the winner of the Indianapolis 500 traditionally drink?
A: Milk
W: Beer
W: Lemonade
W: Cider

Q: How long does the famous sports car race at Le Mans last?
A: 24 hours
W: 6 hours
W: 12 hours
W: 48 hours

Q: Which driver won five Formula One titles in the 1950s?
A: Juan Manuel Fangio
W: Stirling Moss
W: Alberto Ascari
W: Jack Brabham

Q: Which stock car driver was called the King and drove number 43?
A: Richard Petty
W: Cale Yarborough
W: Bobby Allison
W: David Pearson

Q: On which island are the TT motorcycle races held?
A: Isle of Man
W: Isle of Wight
W: Jersey
W: Anglesey

Q: Which horse won the 1973 Belmont Stakes by 31 lengths?
A: Secretariat
W: Seattle Slew
W: Affirmed
W: Citation

Q: At which track is the Kentucky Derby run?
A: Churchill Downs
W: Pimlico
W: Saratoga
W: Keeneland

Q: Which horse won the Grand National three times in the 1970s?
A: Red Rum
W: Arkle
W: Desert Orchid
W: Nijinsky

Q: What is a period of play called in polo?
A: Chukker
W: Inning
W: End
W: Frame

Q: In which town does the Iditarod sled dog race finish?
A: Nome
W: Juneau
W: Barrow
W: Kodiak

Q: Which Italian city holds the Palio horse race in its Piazza del Campo?
A: Siena
W: Pisa
W: Verona
W: Bologna

Q: How long is a cricket pitch, wicket to wicket?
A: 22 yards
W: 18 yards
W: 26 yards
W: 30 yards

Q: Which cricketer finished with a Test batting average of 99.94?
A: Don Bradman
W: Garfield Sobers
W: Jack Hobbs
W: Len Hutton

Q: What is a batsman's score of zero called in cricket?
A: A duck
W: A goose
W: A maiden
W: A bye

Q: Which team won the 1983 Cricket World Cup?
A: India
W: Pakistan
W: West Indies
W: Sri Lanka

Q: How many players has a rugby union team on the field?
A: None of these
W: 11
W: 13
W: 18

Q: What is the ceremonial challenge that the All Blacks perform before a match?
A: Haka
W: Hula
W: Hongi
W: Hangi

Q: Which country's rugby team is called the Springboks?
A: South Africa
W: Zimbabwe
W: Namibia
W: Kenya

Q: In which sport is a ball called a sliotar used?
A: Hurling
W: Pelota
W: Polo
W: Croquet

Q: What is the highest rank in sumo?
A: Yokozuna
W: Ozeki
W: Sekiwake
W: Komusubi

Q: Who founded judo?
A: Jigoro Kano
W: Morihei Ueshiba
W: Gichin Funakoshi
W: Mas Oyama

Q: In which country did taekwondo originate?
A: Korea
W: China
W: Thailand
W: Vietnam

Q: Which of these is NOT a weapon in Olympic fencing?
A: Rapier
W: Foil
W: Epee
W: Sabre

Q: What are kendo practice swords traditionally made of?
A: Bamboo
W: Steel
W: Bone
W: Willow

Q: Which Olympic lift is contested along with the clean and jerk?
A: Snatch
W: Squat
W: Deadlift
W: Bench press

Q: The Thomas Cup is a world team trophy in which sport?
A: Badminton
W: Squash
W: Table tennis
W: Volleyball

Q: In which game is the ball thrown with a curved basket called a cesta?
A: Jai alai
W: Lacrosse
W: Shinty
W: Fives

Q: Pakistan's Jahangir Khan dominated which sport in the 1980s?
A: Squash
W: Snooker
W: Wrestling
W: Polo

Q: What is tossed end over end at the Highland Games?
A: Caber
W: Sporran
W: Claymore
W: Bannock

Q: What is a perfect score in tenpin bowling?
A: 300
W: 200
W: 250
W: 360

Q: How many points is the pink ball worth in snooker?
A: Six
W: Four
W: Five
W: Seven

Q: What is the highest score possible with three darts?
A: 180
W: 150
W: 160
W: 200

Q: Which chess piece can jump over other pieces in an ordinary move?
A: Knight
W: Bishop
W: Rook
W: Queen

Q: Whom did Bobby Fischer beat for the world chess title in 1972?
A: Boris Spassky
W: Tigran Petrosian
W: Anatoly Karpov
W: Mikhail Tal

Q: Which chess opening begins 1. e4 c5?
A: Sicilian Defense
W: French Defense
W: Ruy Lopez
W: King's Gambit

Q: How many lines run each way on a full-size Go board?
A: 19
W: 15
W: 17
W: 21

Q: How many pieces does each player start with in backgammon?
A: 15
W: 12
W: 16
W: 18

Q: What is the highest number on a backgammon doubling cube?
A: 64
W: 32
W: 100
W: 128

Q: Which city's streets are used on the original American Monopoly board?
A: Atlantic City
W: Philadelphia
W: New York
W: Baltimore

Q: How many points is the Q worth in English-language Scrabble?
A: 10
W: 5
W: 8
W: 12

Q: Which suspect in the game Clue is a colonel?
A: Mustard
W: Plum
W: Green
W: Peacock

Q: How many tiles are in a double-six set of dominoes?
A: 28
W: 21
W: 36
W: 42

Q: What do the opposite faces of a standard die add up to?
A: Seven
W: Six
W: Eight
W: None of these

Q: Which of these poker hands ranks highest?
A: Full house
W: Flush
W: Straight
W: Three of a kind

Q: How many tricks must be won for a small slam in bridge?
A: 12
W: 10
W: 11
W: 13

Q: Which card game is usually scored with pegs on a board?
A: Cribbage
W: Canasta
W: Euchre
W: Whist

Q: Which king usually has no mustache in an English-pattern deck of cards?
A: Hearts
W: Spades
W: Clubs
W: Diamonds

Q: What is the highest number on a roulette wheel?
A: 36
W: 32
W: 38
W: 40

Q: In which game are winds and dragons among the pieces?
A: Mah-jongg
W: Mancala
W: Pachisi
W: Halma

Q: In which country was Rubik's Cube invented?
A: Hungary
W: Poland
W: Austria
W: Romania

Q: In which country was Trivial Pursuit invented?
A: Canada
W: Ireland
W: Sweden
W: United States

Q: Lego bricks were first made in which country?
A: Denmark
W: Norway
W: Germany
W: Netherlands

Q: How many pieces make up a tangram?
A: Seven
W: Five
W: Nine
W: Twelve

Q: What is the Japanese art of paper folding called?
A: Origami
W: Ikebana
W: Bonsai
W: Netsuke

Q: What does a philatelist collect?
A: Stamps
W: Coins
W: Matchbooks
W: Postcards

Q: What does a spelunker explore?
A: Caves
W: Shipwrecks
W: Glaciers
W: Ruins

Q: In which craft do you purl?
A: Knitting
W: Pottery
W: Woodcarving
W: Quilting

Q: Which knot makes a fixed loop at the end of a rope?
A: Bowline
W: Reef knot
W: Sheet bend
W: Sheepshank

Q: Which of these is NOT a ghost in the original Pac-Man?
A: Stinky
W: Blinky
W: Inky
W: Clyde

Q: In which arcade game did Nintendo's Mario first appear?
A: Donkey Kong
W: Frogger
W: Dig Dug
W: Burger Time

Q: How many squares make up each falling piece in Tetris?
A: None of these
W: Three
W: Five
W: Six

Q: Which company released the arcade game Pong?
A: Atari
W: Sega
W: Namco
W: Midway

Q: Who created Dungeons & Dragons with Dave Arneson?
A: Gary Gygax
W: Steve Jackson
W: Sid Sackson
W: Ian Livingstone

Q: What word lights up when a pinball machine is shoved too hard?
A: Tilt
W: Foul
W: Jam
W: Fault

Q: Who reached the top of Everest with Edmund Hillary in 1953?
A: Tenzing Norgay
W: John Hunt
W: George Mallory
W: Eric Shipton

Q: In which sport might you "hang ten"?
A: Surfing
W: Rock climbing
W: Hang gliding
W: Rodeo

Q: How long must a rodeo cowboy stay on a bull to earn a score?
A: 8 seconds
W: 5 seconds
W: 12 seconds
W: 20 seconds

Q: Who founded the Boy Scout movement in Britain?
A: Robert Baden-Powell
W: William Booth
W: Cecil Rhodes
W: George Williams

Q: In which city did the original Disneyland open?
A: Anaheim
W: Orlando
W: Pasadena
W: San Diego

Q: Who wrote the fishing classic "The Compleat Angler"?
A: Izaak Walton
W: Samuel Pepys
W: John Evelyn
W: Gilbert White

Q: In which Spanish city do crowds run with the bulls at the San Fermín festival?
A: Pamplona
W: Toledo
W: Granada
W: Bilbao

Q: How many players has an indoor volleyball team on the court?
A: Six
W: Five
W: Seven
W: Eight

Q: Which apparatus is used by women but not men in Olympic gymnastics?
A: Balance beam
W: Pommel horse
W: Rings
W: Vault

Q: Which two pieces of equipment guide a competitor in orienteering?
A: Map and compass
W: Sextant and watch
W: Radio and whistle
W: Rope and lantern

Q: What are the hoops called in American croquet?
A: Wickets
W: Gates
W: Arches
W: Stirrups

Q: Capoeira, which blends dance and combat, developed in which country?
A: Brazil
W: Peru
W: Morocco
W: Philippines

Q: How many legal first moves has White in chess?
A: 20
W: 16
W: 18
W: 24

Q: In Yahtzee, what does the box for five of a kind score?
A: 50 points
W: 25 points
W: 40 points
W: 75 points

Q: How many pockets has a standard pool table?
A: Six
W: Four
W: Eight
W: None of these

Q: Which Cuban won three Olympic heavyweight boxing titles from 1972 to 1980?
A: Teófilo Stevenson
W: Alberto Juantorena
W: Kid Gavilan
W: Javier Sotomayor

Q: In which event did Sergei Bubka set world record after world record?
A: Pole vault
W: Hammer throw
W: Steeplechase
W: High hurdles

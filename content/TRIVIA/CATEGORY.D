Title: Mixed Bag
# Written by one language model and checked by another. README.TXT explains the layout.

Q: What is the capital of Australia?
A: Canberra
W: Sydney
W: Melbourne
W: Adelaide

Q: What is the capital of Canada?
A: None of these
W: Toronto
W: Montreal
W: Vancouver

Q: Which river flows through Vienna and Belgrade?
A: Danube
W: Rhine
W: Elbe
W: Vistula

Q: In which country is Timbuktu?
A: Mali
W: Niger
W: Chad
W: Sudan

Q: Which is the deepest lake in the world?
A: Baikal
W: Superior
W: Tanganyika
W: Titicaca

Q: In which country is Mount Kilimanjaro?
A: Tanzania
W: Kenya
W: Uganda
W: Zambia

Q: In which country is Angel Falls?
A: Venezuela
W: Guyana
W: Ecuador
W: Colombia

Q: Which strait runs through Istanbul?
A: Bosporus
W: Dardanelles
W: Hormuz
W: Otranto

Q: Which country completely surrounds Lesotho?
A: South Africa
W: Botswana
W: Mozambique
W: Angola

Q: Which of the Great Lakes lies wholly within the United States?
A: Michigan
W: Huron
W: Erie
W: Ontario

Q: Which mountains lie between France and Spain?
A: Pyrenees
W: Apennines
W: Carpathians
W: Vosges

Q: The Atacama Desert lies mainly in which country?
A: Chile
W: Mexico
W: Namibia
W: Mongolia

Q: What was Sri Lanka called before 1972?
A: Ceylon
W: Siam
W: Formosa
W: Malaya

Q: On which island is Tokyo?
A: Honshu
W: Hokkaido
W: Kyushu
W: Shikoku

Q: Which of these South American countries has no seacoast?
A: Paraguay
W: Uruguay
W: Ecuador
W: Suriname

Q: In which country are the temples of Angkor?
A: Cambodia
W: Laos
W: Thailand
W: Vietnam

Q: In which city is the Taj Mahal?
A: Agra
W: Delhi
W: Jaipur
W: Lahore

Q: In which country is the rock-cut city of Petra?
A: Jordan
W: Syria
W: Lebanon
W: Iraq

Q: On which river are the Victoria Falls?
A: Zambezi
W: Limpopo
W: Congo
W: Orange

Q: Which is the smallest U.S. state by area?
A: Rhode Island
W: Delaware
W: Connecticut
W: Vermont

Q: Which country's national flag is shaped like two stacked pennants?
A: Nepal
W: Bhutan
W: Qatar
W: Malta

Q: Which tree appears on the flag of Lebanon?
A: Cedar
W: Olive
W: Palm
W: Fig

Q: The Suez Canal links the Mediterranean with which sea?
A: Red Sea
W: Black Sea
W: Dead Sea
W: Caspian Sea

Q: Haiti shares an island with which country?
A: Dominican Republic
W: Cuba
W: Jamaica
W: Trinidad and Tobago

Q: On which island is Mount Etna?
A: Sicily
W: Sardinia
W: Crete
W: Corsica

Q: Which city's Bridge of Sighs leads from the Doge's Palace?
A: Venice
W: Genoa
W: Florence
W: Turin

Q: Which people built Machu Picchu?
A: Incas
W: Aztecs
W: Mayas
W: Olmecs

Q: Which English king agreed to Magna Carta in 1215?
A: John
W: Richard I
W: Henry II
W: Edward I

Q: In which year was the Battle of Hastings?
A: 1066
W: 1016
W: 1166
W: 1215

Q: Who was the second wife of Henry VIII?
A: Anne Boleyn
W: Jane Seymour
W: Catherine Parr
W: Anne of Cleves

Q: Which prison was stormed in Paris on July 14, 1789?
A: The Bastille
W: The Conciergerie
W: The Temple
W: La Force

Q: On which island did Napoleon die?
A: St. Helena
W: Elba
W: Malta
W: Martinique

Q: Which volcano buried Pompeii?
A: Vesuvius
W: Stromboli
W: Vulcano
W: Santorini

Q: Which general of Carthage took elephants across the Alps?
A: Hannibal
W: Hamilcar
W: Scipio
W: Pyrrhus

Q: Who was the first Roman emperor?
A: Augustus
W: Nero
W: Tiberius
W: Caligula

Q: Which philosopher tutored Alexander the Great?
A: Aristotle
W: Plato
W: Socrates
W: Diogenes

Q: Who found the tomb of Tutankhamun in 1922?
A: Howard Carter
W: Flinders Petrie
W: Arthur Evans
W: Leonard Woolley

Q: Hammurabi, known for his code of laws, ruled which city?
A: Babylon
W: Nineveh
W: Thebes
W: Tyre

Q: Which ruler did Marco Polo say he served in China?
A: Kublai Khan
W: Genghis Khan
W: Tamerlane
W: Attila

Q: Which Chinese dynasty ruled from 1368 to 1644?
A: Ming
W: Tang
W: Han
W: Song

Q: Who led the first European sea voyage around Africa to India?
A: Vasco da Gama
W: Ferdinand Magellan
W: John Cabot
W: Francis Drake

Q: Who led the first party to reach the South Pole?
A: Roald Amundsen
W: Robert Scott
W: Ernest Shackleton
W: Fridtjof Nansen

Q: From which country did the United States buy Alaska?
A: Russia
W: Britain
W: France
W: Spain

Q: Which ship carried the Pilgrims to Plymouth in 1620?
A: Mayflower
W: Golden Hind
W: Half Moon
W: Discovery

Q: Who was the second president of the United States?
A: John Adams
W: Thomas Jefferson
W: James Madison
W: James Monroe

Q: Which of these presidents is NOT carved on Mount Rushmore?
A: Ulysses S. Grant
W: Thomas Jefferson
W: Theodore Roosevelt
W: Abraham Lincoln

Q: In which city was Archduke Franz Ferdinand shot in 1914?
A: Sarajevo
W: Zagreb
W: Trieste
W: Sofia

Q: In which year did the Berlin Wall go up?
A: 1961
W: 1948
W: 1953
W: 1968

Q: What was the code name of the 1944 Allied invasion of Normandy?
A: Overlord
W: Torch
W: Barbarossa
W: Dynamo

Q: Which ship picked up the survivors of the Titanic?
A: Carpathia
W: Californian
W: Lusitania
W: Olympic

Q: What was the name of the plane Lindbergh flew to Paris?
A: Spirit of St. Louis
W: Winnie Mae
W: Southern Cross
W: Yankee Clipper

Q: Who was the first prime minister of independent India?
A: Jawaharlal Nehru
W: Mohandas Gandhi
W: Vallabhbhai Patel
W: Morarji Desai

Q: Which self-governing country gave women the national vote in 1893?
A: New Zealand
W: Norway
W: Switzerland
W: Canada

Q: In which war did Florence Nightingale make her name?
A: Crimean War
W: Boer War
W: Opium War
W: Peninsular War

Q: Which Spaniard led the conquest of the Aztec empire?
A: Cortés
W: Pizarro
W: Balboa
W: De Soto

Q: Shaka founded the kingdom of which people?
A: Zulu
W: Ashanti
W: Masai
W: Yoruba

Q: Who was emperor of Ethiopia from 1930 to 1974?
A: Haile Selassie
W: Menelik II
W: Tewodros II
W: Yohannes IV

Q: Which tsar founded St. Petersburg?
A: None of these
W: Ivan the Terrible
W: Nicholas I
W: Boris Godunov

Q: In which city was Joan of Arc burned?
A: Rouen
W: Orleans
W: Reims
W: Tours

Q: What was Thor Heyerdahl's balsa raft called?
A: Kon-Tiki
W: Fram
W: Calypso
W: Gipsy Moth

Q: Which country was called the Gold Coast before independence?
A: Ghana
W: Nigeria
W: Liberia
W: Senegal

Q: Who printed a famous Bible at Mainz in the 1450s?
A: Gutenberg
W: Caxton
W: Aldus
W: Plantin

Q: Which admiral died while winning the Battle of Trafalgar?
A: Nelson
W: Rodney
W: Collingwood
W: Howe

Q: Who painted the Mona Lisa?
A: Leonardo da Vinci
W: Sandro Botticelli
W: Fra Angelico
W: Paolo Veronese

Q: Who painted the ceiling of the Sistine Chapel?
A: Michelangelo
W: Raphael
W: Titian
W: Caravaggio

Q: Who painted "The Night Watch"?
A: Rembrandt
W: Vermeer
W: Rubens
W: Hals

Q: Who painted "Guernica"?
A: Picasso
W: Miró
W: Goya
W: Braque

Q: Who painted "The Scream"?
A: Edvard Munch
W: Gustav Klimt
W: Egon Schiele
W: Paul Klee

Q: Who sculpted "The Thinker"?
A: Rodin
W: Bernini
W: Brancusi
W: Canova

Q: Which artist painted the water lilies in his garden at Giverny?
A: Monet
W: Manet
W: Renoir
W: Degas

Q: What objects are melting in Dalí's "The Persistence of Memory"?
A: Watches
W: Candles
W: Violins
W: Telephones

Q: Who made the print "The Great Wave off Kanagawa"?
A: Hokusai
W: Hiroshige
W: Utamaro
W: Sharaku

Q: To which muralist was Frida Kahlo married?
A: Diego Rivera
W: José Orozco
W: David Siqueiros
W: Rufino Tamayo

Q: Which architect designed the house Fallingwater?
A: Frank Lloyd Wright
W: Le Corbusier
W: Walter Gropius
W: Louis Sullivan

Q: Which architect devoted his last years to the Sagrada Família?
A: Antoni Gaudí
W: Oscar Niemeyer
W: Alvar Aalto
W: Victor Horta

Q: Which order of Greek column is topped with acanthus leaves?
A: Corinthian
W: Doric
W: Ionic
W: None of these

Q: Who is the Roman god of the sea?
A: Neptune
W: Vulcan
W: Janus
W: Saturn

Q: Who slew the Minotaur?
A: Theseus
W: Perseus
W: Jason
W: Heracles

Q: What was left inside when Pandora shut her box?
A: Hope
W: Envy
W: Love
W: Sleep

Q: Which king turned all he touched to gold?
A: Midas
W: Minos
W: Priam
W: Croesus

Q: What is Thor's weapon in Norse myth?
A: A hammer
W: A spear
W: An axe
W: A bow

Q: Which Egyptian god has the head of a jackal?
A: Anubis
W: Horus
W: Thoth
W: Sobek

Q: Which Hindu god has the head of an elephant?
A: Ganesha
W: Hanuman
W: Vishnu
W: Indra

Q: Which sword did the Lady of the Lake give King Arthur?
A: Excalibur
W: Durendal
W: Gram
W: Joyeuse

Q: What did William Tell shoot from his son's head?
A: An apple
W: A pear
W: A candle
W: A feather

Q: Which sign of the zodiac is shown as a pair of scales?
A: Libra
W: Virgo
W: Gemini
W: Aries

Q: Which of these is NOT an animal of the Chinese zodiac?
A: Bear
W: Rat
W: Rooster
W: Snake

Q: What is the second book of the Bible?
A: Exodus
W: Leviticus
W: Numbers
W: Joshua

Q: In which month of the Islamic calendar do Muslims fast from dawn to sunset?
A: Ramadan
W: Muharram
W: Rajab
W: Shawwal

Q: In which city is the Golden Temple of the Sikhs?
A: Amritsar
W: Varanasi
W: Madurai
W: Lucknow

Q: How many nights does Hanukkah last?
A: Eight
W: Five
W: Seven
W: Twelve

Q: What is the main ingredient of guacamole?
A: Avocado
W: Cucumber
W: Green pepper
W: Zucchini

Q: What is the main ingredient of hummus?
A: Chickpeas
W: Lentils
W: Eggplant
W: Almonds

Q: Which vegetable gives borscht its color?
A: Beet
W: Carrot
W: Red pepper
W: Radish

Q: Tofu is made from what?
A: Soybeans
W: Rice
W: Seaweed
W: Egg whites

Q: Which nut is used to make marzipan?
A: Almond
W: Walnut
W: Hazelnut
W: Cashew

Q: Which berries give gin its flavor?
A: Juniper
W: Elder
W: Rowan
W: Hawthorn

Q: Tequila is made from which plant?
A: Agave
W: Sugar cane
W: Prickly pear
W: Yucca

Q: From which animal's milk is Roquefort made?
A: Sheep
W: Goat
W: Cow
W: Buffalo

Q: Which pasta's name means "butterflies"?
A: Farfalle
W: Fusilli
W: Penne
W: Linguine

Q: Kimchi is a staple of which cuisine?
A: Korean
W: Thai
W: Filipino
W: Malay

Q: What flavors Earl Grey tea?
A: Bergamot
W: Jasmine
W: Cardamom
W: Ginger

Q: A dish described as Florentine usually contains what?
A: Spinach
W: Mushrooms
W: Olives
W: Onions

Q: Which cold soup comes from Andalusia?
A: Gazpacho
W: Minestrone
W: Vichyssoise
W: Bouillabaisse

Q: What is ghee?
A: Clarified butter
W: Spiced yogurt
W: Palm sugar
W: Lentil flour

Q: Haggis is the national dish of which country?
A: Scotland
W: Wales
W: Ireland
W: None of these

Q: Calvados is a brandy made chiefly from which fruit?
A: Apples
W: Plums
W: Cherries
W: Apricots

Q: How many standard bottles of champagne does a magnum hold?
A: Two
W: Three
W: Four
W: Six

Q: What is the last letter of the Greek alphabet?
A: Omega
W: Zeta
W: Sigma
W: Psi

Q: What number is MCM in Roman numerals?
A: 1900
W: 1100
W: 2100
W: 1950

Q: Which letter is a single dot in Morse code?
A: E
W: T
W: A
W: I

Q: Which word stands for Q in the NATO phonetic alphabet?
A: Quebec
W: Queen
W: Quaker
W: Quota

Q: How many dot positions are in a standard Braille cell?
A: Six
W: Four
W: Five
W: Nine

Q: Who invented Esperanto?
A: L. L. Zamenhof
W: Otto Jespersen
W: Jacob Grimm
W: Peter Roget

Q: What is the chief language of Brazil?
A: Portuguese
W: Spanish
W: French
W: Italian

Q: What is a word that reads the same in both directions called?
A: Palindrome
W: Anagram
W: Homonym
W: Acronym

Q: What does "caveat emptor" mean?
A: Let the buyer beware
W: Seize the day
W: Beware of the dog
W: Time flies

Q: Triskaidekaphobia is the fear of what?
A: The number 13
W: Crossroads
W: Tight spaces
W: Thunderstorms

Q: How many lines has a traditional sonnet?
A: 14
W: 10
W: 12
W: 16

Q: From which language does the word "robot" come?
A: Czech
W: Dutch
W: Swedish
W: Turkish

Q: What is the symbol & called?
A: Ampersand
W: Tilde
W: Caret
W: Cedilla

Q: Which of these languages is related to Finnish?
A: Estonian
W: Latvian
W: Danish
W: Polish

Q: Who published a famous English dictionary in 1755?
A: Samuel Johnson
W: Noah Webster
W: James Murray
W: Henry Fowler

Q: What does a cooper make?
A: Barrels
W: Arrows
W: Wheels
W: Candles

Q: What does a cartographer make?
A: Maps
W: Wagons
W: Boxes
W: Comics

Q: How many items are in a gross?
A: 144
W: 100
W: 120
W: 500

Q: How many feet are in a fathom?
A: Six
W: Three
W: Ten
W: None of these

Q: How many feet are in a statute mile?
A: 5,280
W: 4,840
W: 5,820
W: 6,076

Q: How many pounds are in a British stone?
A: 14
W: 12
W: 16
W: 20

Q: Which wedding anniversary is the pearl?
A: 30th
W: 20th
W: 35th
W: 40th

Q: What is the traditional birthstone for May?
A: Emerald
W: Garnet
W: Opal
W: Amethyst

Q: How many karats is pure gold?
A: 24
W: 18
W: 22
W: 100

Q: The zloty is the money of which country?
A: Poland
W: Bulgaria
W: Albania
W: Hungary

Q: Whose portrait is on the Penny Black?
A: Queen Victoria
W: George IV
W: William IV
W: Prince Albert

Q: Which country puts "Helvetia" on its stamps?
A: Switzerland
W: Greece
W: Austria
W: Belgium

Q: What color is "gules" in heraldry?
A: Red
W: Blue
W: Green
W: Black

Q: Qantas is an airline of which country?
A: Australia
W: Qatar
W: Singapore
W: Indonesia

Q: Which carmaker's hood ornament is the Spirit of Ecstasy?
A: Rolls-Royce
W: Bentley
W: Packard
W: Bugatti

Q: Which Ford was nicknamed the Tin Lizzie?
A: Model T
W: Model A
W: Edsel
W: Thunderbird

Q: Which city opened the first underground passenger railway, in 1863?
A: London
W: Paris
W: Boston
W: Berlin

Q: Which Pacific port is at the end of the Trans-Siberian Railway?
A: Vladivostok
W: Murmansk
W: Magadan
W: Archangel

Q: Which brothers sent up a hot-air balloon in 1783?
A: Montgolfier
W: Lumière
W: Wright
W: Michelin

Q: In which country was the Panama hat first made?
A: Ecuador
W: Costa Rica
W: Cuba
W: Honduras

Q: What is the sash worn with a kimono called?
A: Obi
W: Tabi
W: Geta
W: Haori

Q: Which designer launched the "New Look" in 1947?
A: Christian Dior
W: Coco Chanel
W: Pierre Cardin
W: Mary Quant

Q: Cashmere comes from which animal?
A: Goat
W: Rabbit
W: Alpaca
W: Yak

Q: Which jeweler made Easter eggs for the Russian imperial family?
A: Fabergé
W: Cartier
W: Tiffany
W: Lalique

Q: In which city is the Nobel Peace Prize presented?
A: Oslo
W: Stockholm
W: Geneva
W: Copenhagen

Q: Who founded the movement that became the Red Cross?
A: Henri Dunant
W: Albert Schweitzer
W: Louis Pasteur
W: Jean Monnet

Q: Who wrote "The Wealth of Nations"?
A: Adam Smith
W: David Ricardo
W: Thomas Malthus
W: John Locke

Q: Who wrote "I think, therefore I am"?
A: Descartes
W: Voltaire
W: Pascal
W: Spinoza

Q: What does the Dewey Decimal system classify?
A: Library books
W: Postal districts
W: Paint colors
W: Screw threads

Q: What is Iceland's parliament called?
A: Althing
W: Storting
W: Riksdag
W: Knesset

Q: The word "modem" is short for modulator and what?
A: Demodulator
W: Emulator
W: Demultiplexer
W: Emitter

Q: In which year did IBM introduce its model 5150 Personal Computer?
A: 1981
W: 1977
W: 1979
W: 1984

Q: Which letter is NOT on the top letter row of a QWERTY keyboard?
A: S
W: U
W: I
W: P

Q: Which of the Seven Wonders of the ancient world stood at Rhodes?
A: The Colossus
W: The Mausoleum
W: The Hanging Gardens
W: The Pharos

Q: What is a yurt?
A: A round tent
W: A fur hat
W: A pack saddle
W: A sour drink

Q: Which outlaw wore homemade armor at Glenrowan in 1880?
A: Ned Kelly
W: Jesse James
W: Ben Hall
W: Dick Turpin

Q: What does the Statue of Liberty hold in her left hand?
A: A tablet
W: A torch
W: A sword
W: An olive branch

Q: What is a ship's kitchen called?
A: Galley
W: Bilge
W: Brig
W: Binnacle

Q: Which sultan's army captured Constantinople in 1453?
A: Mehmed II
W: Suleiman I
W: Selim I
W: Bayezid I

Q: Which country was ruled by shoguns?
A: Japan
W: Burma
W: Tibet
W: Persia

Q: Which U.S. state's capital is Santa Fe?
A: New Mexico
W: Arizona
W: Nevada
W: None of these

Q: In which ocean are the Maldives?
A: Indian
W: Pacific
W: Atlantic
W: Arctic

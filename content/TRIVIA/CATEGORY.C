Title: Science and Nature
# Written by one language model and checked by another. README.TXT explains the layout.

Q: What is the chemical symbol for gold?
A: Au
W: Ag
W: Go
W: Gd

Q: Which gas makes up most of the Earth's atmosphere?
A: Nitrogen
W: Oxygen
W: Argon
W: Carbon dioxide

Q: Which element has the symbol W?
A: Tungsten
W: Vanadium
W: Bismuth
W: Antimony

Q: Bronze is traditionally copper alloyed with which metal?
A: Tin
W: Nickel
W: Iron
W: Silver

Q: Which element was detected in the Sun before it was found on Earth?
A: Helium
W: Neon
W: Lithium
W: Boron

Q: What is the pH of pure water at room temperature?
A: 7
W: 0
W: 5
W: 10

Q: Who published a periodic table of the elements in 1869?
A: Mendeleev
W: Dalton
W: Lavoisier
W: Avogadro

Q: Which acid gives vinegar its sharp taste?
A: Acetic
W: Citric
W: Lactic
W: Formic

Q: What is dry ice?
A: Solid carbon dioxide
W: Frozen ammonia
W: Solid methane
W: Frozen heavy water

Q: Bauxite is the chief ore of which metal?
A: Aluminum
W: Lead
W: Titanium
W: Chromium

Q: Which element did Marie Curie name after her native land?
A: Polonium
W: Francium
W: Gallium
W: Ruthenium

Q: Which metal is used to galvanize steel?
A: Zinc
W: Copper
W: Cobalt
W: Platinum

Q: Which of these nonmetals is a liquid at room temperature?
A: Bromine
W: Iodine
W: Chlorine
W: Sulfur

Q: Diamond is a form of which element?
A: None of these
W: Silicon
W: Boron
W: Calcium

Q: What is nitrous oxide commonly called?
A: Laughing gas
W: Marsh gas
W: Tear gas
W: Mustard gas

Q: What color does an acid turn blue litmus paper?
A: Red
W: Green
W: Yellow
W: Black

Q: What color does sodium give to a flame?
A: Yellow
W: Green
W: Violet
W: Crimson

Q: Which mineral is softest on the Mohs scale?
A: Talc
W: Gypsum
W: Calcite
W: Fluorite

Q: What is iron pyrite popularly called?
A: Fool's gold
W: Quicksilver
W: Lodestone
W: Brimstone

Q: Ruby and sapphire are both forms of which mineral?
A: Corundum
W: Beryl
W: Quartz
W: Topaz

Q: Marble forms from which rock?
A: Limestone
W: Granite
W: Shale
W: Sandstone

Q: Which volcanic rock can float on water?
A: Pumice
W: Basalt
W: Obsidian
W: Andesite

Q: What is amber?
A: Fossil tree resin
W: Volcanic glass
W: Petrified coral
W: Crystallized salt

Q: Who proposed the theory of continental drift in 1912?
A: Alfred Wegener
W: Charles Lyell
W: James Hutton
W: Louis Agassiz

Q: What does the Beaufort scale describe?
A: Wind strength
W: Earthquake size
W: Water hardness
W: Star brightness

Q: Which type of cloud brings thunderstorms?
A: Cumulonimbus
W: Cirrostratus
W: Altostratus
W: Cirrocumulus

Q: What does a hygrometer measure?
A: Humidity
W: Air pressure
W: Rainfall
W: Altitude

Q: In which layer of the atmosphere is most of the ozone?
A: Stratosphere
W: Troposphere
W: Mesosphere
W: Thermosphere

Q: Which color is on the outer edge of a primary rainbow?
A: Red
W: Violet
W: Green
W: Blue

Q: Which geological period ended with the extinction of Tyrannosaurus?
A: Cretaceous
W: Jurassic
W: Triassic
W: Permian

Q: Which trench holds the deepest point of the oceans?
A: Mariana
W: Tonga
W: Java
W: Puerto Rico

Q: What is a ridge of rocky debris left by a glacier called?
A: Moraine
W: Crevasse
W: Cirque
W: Serac

Q: Which is the largest planet in the solar system?
A: Jupiter
W: Saturn
W: Neptune
W: Uranus

Q: Which planet has the hottest surface?
A: Venus
W: Mercury
W: Mars
W: None of these

Q: Phobos and Deimos orbit which planet?
A: Mars
W: Neptune
W: Saturn
W: Uranus

Q: Which planet did William Herschel discover in 1781?
A: Uranus
W: Neptune
W: Saturn
W: Mercury

Q: What is Saturn's largest moon?
A: Titan
W: Triton
W: Ganymede
W: Rhea

Q: Which is the brightest star in the night sky?
A: Sirius
W: Polaris
W: Vega
W: Canopus

Q: In which constellation is Betelgeuse?
A: Orion
W: Taurus
W: Scorpius
W: Leo

Q: About how long does sunlight take to reach the Earth?
A: 8 minutes
W: 8 seconds
W: 80 minutes
W: 8 hours

Q: About how often does Halley's Comet return?
A: Every 76 years
W: Every 33 years
W: Every 112 years
W: Every 150 years

Q: Who was the first person to orbit the Earth?
A: Yuri Gagarin
W: John Glenn
W: Gherman Titov
W: Alexei Leonov

Q: Who stayed in lunar orbit during the Apollo 11 landing?
A: Michael Collins
W: Jim Lovell
W: Frank Borman
W: Fred Haise

Q: What was the name of the dog aboard Sputnik 2?
A: Laika
W: Belka
W: Strelka
W: Zvezdochka

Q: Who discovered Pluto?
A: Clyde Tombaugh
W: Percival Lowell
W: Edwin Hubble
W: Gerard Kuiper

Q: What is the Moon's phase during a solar eclipse?
A: New
W: Full
W: First quarter
W: Last quarter

Q: Who showed that the planets move in ellipses?
A: Kepler
W: Copernicus
W: Tycho Brahe
W: Ptolemy

Q: Which star cluster is called the Seven Sisters?
A: Pleiades
W: Hyades
W: Praesepe
W: Omega Centauri

Q: What kind of star is a pulsar?
A: Neutron star
W: Red giant
W: Brown dwarf
W: Blue supergiant

Q: A parsec is a unit of what?
A: Distance
W: Time
W: Speed
W: Brightness

Q: What is the unit of electrical resistance?
A: Ohm
W: Farad
W: Henry
W: Coulomb

Q: At what temperature do the Celsius and Fahrenheit scales agree?
A: 40 below zero
W: Zero
W: 32 below zero
W: 100 above zero

Q: Who discovered X-rays?
A: Wilhelm Röntgen
W: Henri Becquerel
W: Max Planck
W: Heinrich Hertz

Q: Which particle did James Chadwick discover in 1932?
A: Neutron
W: Proton
W: Electron
W: Positron

Q: In E = mc², what does c stand for?
A: The speed of light
W: Electric charge
W: Heat capacity
W: The cosmic constant

Q: Which effect changes the pitch of a passing siren?
A: Doppler
W: Coriolis
W: Venturi
W: Zeeman

Q: Through which of these does sound travel fastest?
A: Steel
W: Water
W: Air
W: A vacuum

Q: Whose uncertainty principle dates from 1927?
A: Heisenberg
W: Bohr
W: Pauli
W: Dirac

Q: Which of these has the longest wavelength?
A: Radio waves
W: Infrared
W: Ultraviolet
W: Gamma rays

Q: What is the pivot of a lever called?
A: Fulcrum
W: Pinion
W: Tappet
W: Flange

Q: In which city did Fermi's team start a nuclear chain reaction in 1942?
A: Chicago
W: Los Alamos
W: Berkeley
W: Princeton

Q: Who is said to have shouted "Eureka!" after taking a bath?
A: Archimedes
W: Pythagoras
W: Euclid
W: Aristotle

Q: What did Foucault's pendulum demonstrate?
A: The Earth's rotation
W: The weight of air
W: The speed of sound
W: The Moon's pull

Q: What is a liquid's resistance to flowing called?
A: Viscosity
W: Density
W: Buoyancy
W: Ductility

Q: What is the change from a solid directly to a gas called?
A: Sublimation
W: Condensation
W: Distillation
W: Precipitation

Q: Where was the transistor invented in 1947?
A: Bell Labs
W: IBM
W: MIT
W: General Electric

Q: Who designed the Analytical Engine?
A: Charles Babbage
W: Blaise Pascal
W: George Boole
W: Herman Hollerith

Q: What is the binary number 1010 in decimal?
A: 10
W: 5
W: 12
W: 20

Q: What is the smallest prime number?
A: None of these
W: Three
W: One
W: Five

Q: How many faces has a dodecahedron?
A: 12
W: 8
W: 10
W: 20

Q: What do the angles of a flat triangle add up to?
A: 180 degrees
W: 90 degrees
W: 270 degrees
W: 360 degrees

Q: What follows 1, 1, 2, 3, 5, 8, 13 in the Fibonacci sequence?
A: 21
W: 18
W: 20
W: 26

Q: How many zeros follow the 1 in a googol?
A: 100
W: 12
W: 64
W: 1,000

Q: What is the longest side of a right triangle called?
A: Hypotenuse
W: Tangent
W: Apothem
W: Median

Q: Who published the first tables of logarithms, in 1614?
A: John Napier
W: Isaac Newton
W: Leonhard Euler
W: René Descartes

Q: Which is the longest bone in the human body?
A: Femur
W: Tibia
W: Humerus
W: Fibula

Q: Where in the body is the stirrup bone?
A: Ear
W: Ankle
W: Wrist
W: Throat

Q: Which organ makes insulin?
A: Pancreas
W: Liver
W: Spleen
W: Kidney

Q: How many chromosomes are in a typical human body cell?
A: 46
W: 23
W: 44
W: 48

Q: How many teeth are in a full adult human set, wisdom teeth included?
A: 32
W: 28
W: 30
W: 36

Q: Scurvy is caused by a lack of which vitamin?
A: C
W: A
W: D
W: K

Q: Which is the largest artery in the body?
A: Aorta
W: Carotid
W: Femoral
W: Brachial

Q: What is the common name of the patella?
A: Kneecap
W: Collarbone
W: Shoulder blade
W: Breastbone

Q: Which part of the eye holds the rods and cones?
A: Retina
W: Cornea
W: Iris
W: Lens

Q: Which metal is found in hemoglobin?
A: Iron
W: Copper
W: Magnesium
W: None of these

Q: Who discovered penicillin?
A: Alexander Fleming
W: Joseph Lister
W: Robert Koch
W: Paul Ehrlich

Q: Edward Jenner's vaccine protected against which disease?
A: Smallpox
W: Polio
W: Rabies
W: Cholera

Q: Who performed the first human-to-human heart transplant?
A: Christiaan Barnard
W: Michael DeBakey
W: Denton Cooley
W: Norman Shumway

Q: Which insect carries African sleeping sickness?
A: Tsetse fly
W: Mosquito
W: Sand flea
W: Body louse

Q: Which gland needs iodine to make its hormones?
A: Thyroid
W: Adrenal
W: Pituitary
W: Pineal

Q: Which part of the brain is chiefly concerned with balance and coordination?
A: Cerebellum
W: Hypothalamus
W: Hippocampus
W: Amygdala

Q: Which protein makes up hair and fingernails?
A: Keratin
W: Collagen
W: Myosin
W: Casein

Q: Who described the circulation of the blood in 1628?
A: William Harvey
W: Andreas Vesalius
W: Robert Hooke
W: Paracelsus

Q: In DNA, which base pairs with adenine?
A: Thymine
W: Guanine
W: Cytosine
W: Uracil

Q: With which plants did Gregor Mendel work out his laws of heredity?
A: Peas
W: Roses
W: Tomatoes
W: Tulips

Q: On which ship did Charles Darwin sail around the world?
A: Beagle
W: Endeavour
W: Challenger
W: Resolution

Q: Who established the system of two-part Latin names for species?
A: Linnaeus
W: Lamarck
W: Cuvier
W: Buffon

Q: Which parts of a cell are called its powerhouses?
A: Mitochondria
W: Ribosomes
W: Lysosomes
W: Vacuoles

Q: Which scientist trained dogs to drool at a signal?
A: Ivan Pavlov
W: B. F. Skinner
W: Konrad Lorenz
W: Carl Jung

Q: Which animals did Jane Goodall study at Gombe?
A: Chimpanzees
W: Gorillas
W: Orangutans
W: Elephants

Q: In which country was the fossil skeleton Lucy found?
A: Ethiopia
W: Tanzania
W: Kenya
W: Chad

Q: Which is the largest living animal by weight?
A: Blue whale
W: Whale shark
W: Sperm whale
W: African elephant

Q: Which is the fastest land animal over a short distance?
A: Cheetah
W: Pronghorn
W: Greyhound
W: Gazelle

Q: Which of these mammals lays eggs?
A: Echidna
W: Wombat
W: Armadillo
W: Pangolin

Q: How many hearts has an octopus?
A: Three
W: One
W: Two
W: Eight

Q: How many neck vertebrae has a giraffe?
A: 7
W: 12
W: 18
W: 24

Q: The leaves of which tree are the koala's main food?
A: Eucalyptus
W: Acacia
W: Banyan
W: Mulberry

Q: Wild lemurs are native to which large island?
A: Madagascar
W: Borneo
W: Sri Lanka
W: New Guinea

Q: On which island did the dodo live?
A: Mauritius
W: Tasmania
W: St. Helena
W: Zanzibar

Q: Which bird migrates from the far north to Antarctic waters and back each year?
A: Arctic tern
W: Snow goose
W: Puffin
W: Barn swallow

Q: Which living bird lays the largest egg?
A: Ostrich
W: Emu
W: Condor
W: Cassowary

Q: Which birds can hover and fly backward?
A: Hummingbirds
W: Swifts
W: Wrens
W: Nightjars

Q: What is a young swan called?
A: Cygnet
W: Gosling
W: Squab
W: Poult

Q: What is a male honeybee called?
A: Drone
W: Worker
W: Soldier
W: Scout

Q: How many legs has a spider?
A: None of these
W: Six
W: Ten
W: Twelve

Q: In which of these fish does the male carry the young in a pouch?
A: Seahorse
W: Salmon
W: Swordfish
W: Stingray

Q: What is a shark's skeleton made of?
A: Cartilage
W: Bone
W: Chitin
W: Ivory

Q: What is a narwhal's tusk?
A: A tooth
W: A horn
W: A nose bone
W: Matted hair

Q: What kind of animal is an axolotl?
A: Salamander
W: Lizard
W: Catfish
W: Shrimp

Q: Which is the largest living rodent?
A: Capybara
W: Beaver
W: Porcupine
W: Coypu

Q: Which is the largest living lizard?
A: Komodo dragon
W: Gila monster
W: Marine iguana
W: Nile monitor

Q: The tuatara is native to which country?
A: New Zealand
W: Mexico
W: India
W: Brazil

Q: A mule is the offspring of a mare and what?
A: A donkey
W: A zebra
W: A pony
W: An ox

Q: What is stored in a camel's hump?
A: Fat
W: Water
W: Blood
W: Air

Q: Which fish, thought long extinct, was caught off South Africa in 1938?
A: Coelacanth
W: Lungfish
W: Sturgeon
W: Oarfish

Q: In which sea do European eels spawn?
A: Sargasso Sea
W: Baltic Sea
W: Red Sea
W: Caspian Sea

Q: The okapi's closest living relative is which animal?
A: Giraffe
W: Zebra
W: Tapir
W: Llama

Q: What is a badger's burrow called?
A: Sett
W: Drey
W: Holt
W: Form

Q: What does an ichthyologist study?
A: Fish
W: Insects
W: Reptiles
W: Mosses

Q: What sort of insect is a firefly?
A: Beetle
W: Moth
W: Wasp
W: Cricket

Q: What is the pupa of a butterfly called?
A: Chrysalis
W: Nymph
W: Imago
W: Thorax

Q: Which penguin breeds on the sea ice during the Antarctic winter?
A: Emperor
W: Gentoo
W: Macaroni
W: Rockhopper

Q: Which animal's white winter coat is called ermine?
A: Stoat
W: Mink
W: Hare
W: Fox

Q: How does a cricket make its chirp?
A: Rubbing its wings
W: Clicking its jaws
W: Puffing out air
W: Tapping its feet

Q: Which pigment makes leaves green?
A: Chlorophyll
W: Carotene
W: Melanin
W: Xanthophyll

Q: Which tree grows from an acorn?
A: Oak
W: Beech
W: Elm
W: Ash

Q: Saffron comes from which flower?
A: Crocus
W: Marigold
W: Poppy
W: Lily

Q: Vanilla comes from what kind of plant?
A: Orchid
W: Palm
W: Fern
W: Cactus

Q: The bark of which tree yields quinine?
A: Cinchona
W: Willow
W: Sassafras
W: Mahogany

Q: Which plant is the source of the heart drug digitalis?
A: Foxglove
W: Hemlock
W: Nightshade
W: Monkshood

Q: A lichen is a partnership between algae and what?
A: A fungus
W: A moss
W: A fern
W: A liverwort

Q: Which part of a flower produces pollen?
A: Anther
W: Stigma
W: Sepal
W: Ovule

Q: Which tissue carries water up from a plant's roots?
A: Xylem
W: Phloem
W: Cambium
W: Cuticle

Q: Linen is made from which plant?
A: Flax
W: Hemp
W: Jute
W: Sisal

Q: Which of these conifers drops all its needles each fall?
A: Larch
W: Spruce
W: Yew
W: Juniper

Q: Bamboo belongs to which plant family?
A: Grasses
W: Palms
W: Sedges
W: Lilies

Q: Which kind of tree grows tallest?
A: Coast redwood
W: Baobab
W: Cedar of Lebanon
W: Sugar maple

Q: What is the dried meat of the coconut called?
A: Copra
W: Coir
W: Kapok
W: Sago

Q: Which sugar is found naturally in milk?
A: Lactose
W: Maltose
W: Fructose
W: Sucrose

Q: Who invented dynamite?
A: Alfred Nobel
W: Fritz Haber
W: Hiram Maxim
W: Humphry Davy

Q: What did Charles Goodyear heat with rubber to vulcanize it?
A: Sulfur
W: Salt
W: Phosphorus
W: Lime

Q: Who developed the Aqua-Lung with Emile Gagnan?
A: Jacques Cousteau
W: Auguste Piccard
W: William Beebe
W: Hans Hass

Q: Who first flew faster than sound in level flight?
A: Chuck Yeager
W: Scott Crossfield
W: Howard Hughes
W: Jimmy Doolittle

Q: Which physicist built the first electric battery, in about 1800?
A: Volta
W: Ampère
W: Faraday
W: Tesla

Q: What does a Geiger counter detect?
A: Radiation
W: Magnetism
W: Earth tremors
W: Gas leaks

Q: What is the chief ingredient of ordinary glass?
A: Sand
W: Clay
W: Chalk
W: Borax

Q: What are the weakest tides of the month called?
A: Neap tides
W: Spring tides
W: Rip tides
W: Ebb tides

Q: What does the L in "laser" stand for?
A: Light
W: Linear
W: Lens
W: Long

Q: Which is the most abundant element in the Earth's crust by weight?
A: Oxygen
W: Silicon
W: Iron
W: Calcium

Q: What is a ring-shaped coral reef around a lagoon called?
A: Atoll
W: Fjord
W: Isthmus
W: Delta

Q: Who is famous for flying a kite in a thunderstorm in 1752?
A: Benjamin Franklin
W: Joseph Priestley
W: Henry Cavendish
W: Luigi Galvani

Q: What is a baby kangaroo called?
A: Joey
W: Kit
W: Leveret
W: Cria

Q: Which continent is the original home of the potato?
A: South America
W: Europe
W: Africa
W: Asia

Q: What is the study of fossils called?
A: Paleontology
W: Petrology
W: Archaeology
W: Pedology

Q: Which gas do green plants give off in photosynthesis?
A: Oxygen
W: Hydrogen
W: Methane
W: None of these

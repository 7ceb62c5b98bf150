package orts

// ID is an object's number. Each seat has its own numbering, in order of first sight.
type ID int

// An Object is something on the map. The world updates it in place for as long as it stays in
// sight, so treat it as read-only. Fields that do not apply to it are 0.
type Object struct {
	ID       ID
	Kind     Kind
	Owner    Owner
	Shape    // Its place is Centre.
	HP       int
	Amount   int      // Minerals left in a patch.
	Activity Activity // An enemy shows only UnderConstruction.
	Carrying int      // The load of an own worker.
}

// Nearest returns the object whose centre is nearest to place, or nil if there are none.
func Nearest(objects []*Object, place Point) *Object {
	var nearest *Object
	least := 0
	for _, object := range objects {
		if distance := object.Centre.DistanceSquared(place); nearest == nil || distance < least {
			nearest, least = object, distance
		}
	}
	return nearest
}

func (o *Object) takesOrders() bool {
	return o.Activity != Building && o.Activity != UnderConstruction
}

// Kind is what an object is.
type Kind uint8

const (
	NoKind Kind = iota
	Worker
	Marine
	Tank
	ControlCenter
	Barracks
	Factory
	Minerals
	Sheep
	kindCount
)

var kindNames = []string{
	"", "worker", "marine", "tank", "control_center", "barracks", "factory", "minerals", "sheep",
}

func (k Kind) String() string { return kindNames[k] }

// IsUnit reports whether k is a worker, marine or tank.
func (k Kind) IsUnit() bool { return k >= Worker && k <= Tank }

// IsBuilding reports whether k is a control center, barracks or factory.
func (k Kind) IsBuilding() bool { return k >= ControlCenter && k <= Factory }

func (k Kind) isFixture() bool { return k.IsBuilding() || k == Minerals }

var trainees = [kindCount]Kind{ControlCenter: Worker, Barracks: Marine, Factory: Tank}

// Trains returns the unit that a building trains, or NoKind.
func (k Kind) Trains() Kind { return trainees[k] }

var prerequisites = [kindCount][]Kind{Barracks: {ControlCenter}, Factory: {ControlCenter, Barracks}}

// Prerequisites returns the finished buildings that a player needs before starting this one.
func (k Kind) Prerequisites() []Kind { return prerequisites[k] }

// Owner is whose an object is.
type Owner uint8

const (
	Neutral Owner = iota
	Me
	Enemy
)

var ownerNames = []string{"neutral", "me", "enemy"}

func (o Owner) String() string { return ownerNames[o] }

// Activity is what an object is doing.
type Activity uint8

const (
	NoActivity Activity = iota
	Idle
	Moving
	Attacking
	Mining
	Building // A worker inside a building site. It takes no orders.
	Training
	UnderConstruction
)

var activityNames = []string{
	"", "idle", "moving", "attacking", "mining", "building", "training", "under_construction",
}

func (a Activity) String() string { return activityNames[a] }

// named returns the constant that has name, or else the zero one.
func named[T ~uint8](names []string, name []byte) T {
	for index, candidate := range names {
		if candidate == string(name) {
			return T(index)
		}
	}
	return 0
}

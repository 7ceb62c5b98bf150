// A bot for orts that mines, builds barracks and attacks with marines.
package main

import "bot/arena/orts"

const (
	wantedWorkers = 10
	armySize      = 8   // Marines stay at home until there are this many.
	guardDistance = 150 // Until then, they fight only what comes this close.
	alarmDistance = 120 // Workers fight what comes this close to their home.
)

func main() {
	orts.Run(decide)
}

// decide runs on each tick that the bot is awake. An order states an aim, so give it again on
// every tick: the library finds the path and sends only the actions that are needed.
func decide(world *orts.World, orders *orts.Orders) {
	if homes := world.Own(orts.ControlCenter); len(homes) > 0 {
		work(world, orders, homes[0])
	}
	for _, barracks := range world.Own(orts.Barracks) {
		orders.Train(barracks)
	}
	fight(world, orders)
}

// work has the workers defend their home. In peace the first one puts up barracks whenever there
// are minerals to spare, and the rest mine.
func work(world *orts.World, orders *orts.Orders, home *orts.Object) {
	workers := world.Own(orts.Worker)
	enemy := orts.Nearest(world.Enemies, home.Centre)
	for index, worker := range workers {
		if enemy != nil && enemy.Centre.Distance(home.Centre) < alarmDistance {
			orders.Attack(worker, orts.Nearest(world.Enemies, worker.Centre))
			continue
		}
		if index == 0 && orders.CanAfford(orts.Barracks) {
			if site, ok := world.SiteNear(orts.Barracks, home.Centre); ok {
				orders.Build(worker, orts.Barracks, site)
				continue
			}
		}
		orders.Harvest(worker)
	}
	if len(workers) < wantedWorkers {
		orders.Train(home)
	}
}

// fight sends each marine at the nearest enemy. The fog hides most of them, so an army explores.
func fight(world *orts.World, orders *orts.Orders) {
	marines := world.Own(orts.Marine)
	isStrong := len(marines) >= armySize
	for _, marine := range marines {
		enemy := orts.Nearest(world.KnownEnemies, marine.Centre)
		if enemy != nil && (isStrong || enemy.Centre.Distance(marine.Centre) < guardDistance) {
			orders.Attack(marine, enemy)
		} else if isStrong {
			orders.Explore(marine)
		}
	}
}

about: The marks that fish 4 and nu send by themselves
shells: {fish: {since: 4}, nu: {}}

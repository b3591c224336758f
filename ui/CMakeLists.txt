oplens_layer(kit FOLDERS kit USES model config
    PUBLIC Qt6::Widgets PRIVATE Qt6::Charts Qt6::DBus Qt6::Svg)
oplens_layer(views FOLDERS session views USES kit services PRIVATE oplens_sql)
oplens_layer(ui FOLDERS export shell USES views)

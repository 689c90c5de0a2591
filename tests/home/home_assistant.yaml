# A real Home Assistant with made-up devices. Those with no state template follow their commands.
homeassistant: {unit_system: metric}
http: {server_host: 127.0.0.1, server_port: !env_var TEST_PORT}
api:
auth:
websocket_api:
config:
input_boolean:
  compressor:
  boiler: {name: 热水器}
  pump: {name: 鱼缸水泵}
  east: {name: 东灯}
  winter: {name: 冬灯}
  gate: {name: 院子大门}
input_number:
  speed: {min: 0, max: 100}
template:
  - sensor: [{name: 温度计, unique_id: thermometer, state: 28.5, device_class: temperature, unit_of_measurement: °C}]
climate:
  - {platform: generic_thermostat, name: 空调, unique_id: ac, heater: input_boolean.compressor, ac_mode: true,
     target_sensor: sensor.wen_du_ji, min_temp: 16, max_temp: 30, target_temp: 24}
light:
  - platform: template
    lights:
      ceiling: &light
        {unique_id: ceiling, friendly_name: 吸顶灯, turn_on: &nothing [{event: done}], turn_off: *nothing,
         set_level: *nothing, set_rgb: *nothing}
      floor: {<<: *light, unique_id: floor, friendly_name: Floor lamp}
      bedside: {<<: *light, unique_id: bedside, friendly_name: 床头灯}
      broken: {<<: *light, unique_id: broken, friendly_name: 壁灯, availability_template: "{{ false }}"}
fan:
  - platform: template
    fans:
      fan: {unique_id: fan, friendly_name: 风扇, value_template: "{{ 'on' }}", speed_count: 3,
            turn_on: *nothing, turn_off: *nothing, percentage_template: "{{ states('input_number.speed') | int }}",
            set_percentage: {action: input_number.set_value, entity_id: input_number.speed,
                             data: {value: "{{ percentage }}"}}}
cover:
  - platform: template
    covers:
      curtain: {unique_id: curtain, friendly_name: 窗帘, device_class: curtain, set_cover_position: *nothing}
      garage: {unique_id: garage, friendly_name: 车库门, device_class: garage, set_cover_position: *nothing}
lock:
  - {platform: template, name: 前门, unique_id: lock, value_template: "{{ true }}", optimistic: true,
     lock: *nothing, unlock: *nothing}
